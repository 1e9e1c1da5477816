"""A treebank's words laid over the tokens that a tokenizer finds in the same raw text."""

from bisect import bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, islice

import polars as pl

from colingua.corpora.conllu import Sentence
from colingua.errors import InputError
from colingua.text.normalize import normalize
from colingua.text.tagging.tagger import harmonize


def gold_tags(
    treebank: Sequence[Sentence], tokens: Sequence[Sequence[str]], language: str
) -> list[list[tuple[str, ...]]]:
    """For each of our tokens, the tags of the treebank's words that begin in it."""
    if not treebank:
        raise InputError("The treebank holds no sentences.")
    if untagged := next((w for sentence in treebank for w in sentence.words if w.upos == "_"), None):
        raise InputError(
            f"The treebank's word {untagged.form!r}, line {untagged.line}, has no universal tag."
        )
    ours = _comparable(tokens, language)
    theirs = _comparable([[token.form for token in sentence.tokens] for sentence in treebank], language)
    return [_align(*sentence) for sentence in zip(treebank, theirs, ours, strict=True)]


def _comparable(sentences: Sequence[Sequence[str]], language: str) -> list[list[str]]:
    flat = pl.Series([token for tokens in sentences for token in tokens], dtype=pl.String)
    forms = iter(normalize(flat, language).str.replace_all(r"\s", "").to_list())
    return [list(islice(forms, len(tokens))) for tokens in sentences]


def _align(sentence: Sentence, theirs: list[str], ours: list[str]) -> list[tuple[str, ...]]:
    if not ours:
        return []
    positions = _positions("".join(theirs), "".join(ours))
    ends = list(accumulate(map(len, ours)))
    tags: list[tuple[str, ...]] = [()] * len(ours)
    start = 0
    for token, form in zip(sentence.tokens, theirs, strict=True):
        offset = 0
        for word in token.words:
            # The words of a contraction may be longer than the contraction.
            position = positions[start + min(offset, max(len(form) - 1, 0))]
            tags[min(bisect_right(ends, position), len(ours) - 1)] += (
                harmonize(word.upos, word.lemma, word.features, word.relation),
            )
            offset += len(word.form)
        start += len(form)
    return tags


def _positions(theirs: str, ours: str) -> Sequence[int]:
    """Where each position of one string is in the other. They differ where a tokenizer restores letters."""
    if theirs == ours:
        return range(len(ours) + 1)
    blocks = SequenceMatcher(None, theirs, ours, autojunk=False).get_opcodes()
    mapped = [
        min(j + step, max(j, j_end - 1)) for _, i, i_end, j, j_end in blocks for step in range(i_end - i)
    ]
    return [*mapped, len(ours)]
