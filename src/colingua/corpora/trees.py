"""Treebanks whose sentences are checked to be tagged trees."""

from collections.abc import Iterator
from pathlib import Path

from colingua.corpora.conllu import Sentence, Word, read_conllu
from colingua.errors import InputError

MAX_WORDS = 500  # a parser scores every pair of words


def read_trees(path: Path, encoding: str = "utf-8") -> Iterator[Sentence]:
    for sentence in read_conllu(path, encoding):
        if fault := next(_faults(sentence.words), None):
            raise InputError(f"{path}, line {fault[0].line}: {fault[1]}.")
        yield sentence


def _faults(words: list[Word]) -> Iterator[tuple[Word, str]]:
    if len(words) > MAX_WORDS:
        yield words[0], f"a sentence of {len(words)} words, and the limit is {MAX_WORDS}"
    for word in words:
        if word.head is None or "_" in (word.upos, word.relation):
            yield word, "the word needs a universal tag, a head and a relation"
    roots = [word for word in words if word.head == 0]
    if len(roots) != 1:
        yield (roots or words)[bool(roots)], f"a tree has one word with head 0, and this has {len(roots)}"
    rooted = {0}
    for start, word in enumerate(words, 1):
        path, at = set(), start
        while at not in rooted:
            if at in path:
                yield words[at - 1], "the word's heads lead back to it"
            path.add(at)
            at = words[at - 1].head or 0
        rooted |= path
        if (word.head == 0) != (word.relation.partition(":")[0].lower() == "root"):
            yield word, "the word with head 0, and no other, has the relation root"
