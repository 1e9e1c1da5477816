"""What every tagger takes and gives."""

from collections.abc import Callable
from typing import NamedTuple

import polars as pl

# Russian GSD has no feature for these.
_UNMARKED_POSSESSIVES = {"мой", "твой", "свой", "наш", "ваш", "его", "ее", "её", "их"}


class TaggedToken(NamedTuple):
    text: str  # cleaned, with its case
    # One universal tag for each word that begins in the token: French "du" has ADP and DET. A token that
    # only continues a word, as the full stop of "Dr." may, has none.
    tags: tuple[str, ...]


Tag = Callable[[pl.Series], list[list[TaggedToken]]]  # from raw sentences to the tokens of each


class Tagger(NamedTuple):
    backend: str
    language: str
    tag: Tag


def harmonize(upos: str, lemma: str, features: str, relation: str = "") -> str:
    """Make PRON the same class in every treebank.

    English "his" is PRON in UD and German "sein" DET. English "which" is PRON, and Czech "který" DET even
    where it stands for a noun. Here they are all pronouns.
    """
    possessive = "Poss=Yes" in features or lemma in _UNMARKED_POSSESSIVES
    stands_for_noun = relation.partition(":")[0] in {"nsubj", "obj", "iobj", "obl"}
    return "PRON" if upos == "DET" and (possessive or stands_for_noun) else upos
