"""What every tagger takes and gives."""

from collections.abc import Callable
from typing import NamedTuple

import polars as pl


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
