"""Treebanks in CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from colingua.corpora.lines import read_lines
from colingua.errors import InputError

UPOS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
)
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_TEXT = re.compile(r"#\s*text\s*=\s*(\S.*)")


class Word(NamedTuple):
    """A syntactic word. A field that the treebank leaves out is "_", or None for the head."""

    form: str
    lemma: str
    upos: str
    features: str
    head: int | None  # counted from 1; the root has 0
    relation: str
    line: int


class Token(NamedTuple):
    """A token as it is written, which may hold several words: French "du" is "de" and "le"."""

    form: str
    words: list[Word]
    space_after: bool


class Sentence(NamedTuple):
    text: str
    tokens: list[Token]

    @property
    def words(self) -> list[Word]:
        return [word for token in self.tokens for word in token.words]


def read_conllu(path: Path, encoding: str = "utf-8") -> Iterator[Sentence]:
    """The sentences of a plain or gzipped treebank, one at a time. Empty nodes are left out."""
    lines = ((number, line.strip()) for number, line in enumerate(read_lines(path, encoding), 1))
    empty = True
    for filled, block in groupby(lines, key=lambda line: bool(line[1])):
        if filled and (sentence := _sentence(block, path)):
            empty = False
            yield sentence
    if empty:
        raise InputError(f"{path}: the treebank holds no sentences.")


def _sentence(lines: Iterator[tuple[int, str]], path: Path) -> Sentence | None:
    text, words, range_end = "", 0, 0
    tokens: list[Token] = []
    for number, line in lines:
        if line.startswith("#"):
            text = comment[1] if (comment := _TEXT.match(line)) else text
            continue
        place, fields = f"{path}, line {number}", line.split("\t")
        if len(fields) != 10:
            raise InputError(
                f"{place}: CoNLL-U has 10 tab-separated fields, and this line has {len(fields)}."
            )
        identifier = _ID.fullmatch(fields[0])
        if identifier and identifier[2] == ".":
            continue
        if not identifier or int(identifier[1]) != words + 1:
            hint = " Is the blank line between two sentences missing?" if fields[0] == "1" else ""
            raise InputError(f"{place}: expected word {words + 1}, found {fields[0]!r}.{hint}")
        is_range = identifier[2] == "-"
        if is_range and (range_end > words or int(identifier[3]) <= words + 1):
            raise InputError(
                f"{place}: the range {fields[0]} overlaps another or holds fewer than two words."
            )
        if words >= range_end:
            tokens.append(Token(fields[1], [], "SpaceAfter=No" not in fields[9].split("|")))
        if is_range:
            range_end = int(identifier[3])
        else:
            tokens[-1].words.append(_word(fields, number, place))
            words += 1
    if range_end > words:
        raise InputError(f"{path}, line {number}: the sentence ends inside a multiword token.")
    text = text or "".join(token.form + " " * token.space_after for token in tokens).rstrip()
    sentence = Sentence(text, tokens)
    for word in sentence.words:
        if word.head is not None and word.head > words:
            raise InputError(f"{path}, line {word.line}: head {word.head} in a sentence of {words} words.")
    return sentence if tokens else None


def _word(fields: list[str], number: int, place: str) -> Word:
    _, form, lemma, tag, _, features, head, relation, _, _ = fields
    upos = "CCONJ" if tag.upper() == "CONJ" else tag.upper()  # CONJ is its name in UD version 1
    if upos not in UPOS and upos != "_":
        raise InputError(f"{place}: {tag!r} is not a universal tag ({', '.join(sorted(UPOS))}).")
    if not (head.isdecimal() or head == "_"):
        raise InputError(f"{place}: the head is {head!r}, not a word's number.")
    return Word(form, lemma, upos, features, None if head == "_" else int(head), relation, number)
