"""What the steps stored for one language, loaded when first needed."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from colingua.features.emotions import EmotionSpace
from colingua.features.lexicon import Lexicon
from colingua.features.per_language.results import Context
from colingua.features.per_language.texts import load_parallel
from colingua.features.stored import load_emotion_space, load_lexicon, load_table


@dataclass
class Prepared:
    language: str
    context_folder: Path
    words_folder: Path
    vectors_folder: Path

    @cached_property
    def context(self) -> Context:
        return Context.read(self.context_folder / "context.json")

    @cached_property
    def lexicon(self) -> Lexicon:
        return load_lexicon(self.words_folder / "lexicon.parquet")

    @cached_property
    def parallel(self) -> dict[str, pl.Series]:
        return load_parallel(self.words_folder)

    @cached_property
    def space(self) -> EmotionSpace | None:
        path = self.vectors_folder / "space.parquet"
        return load_emotion_space(path) if path.exists() else None

    def expressions(self, kind: str = "expressions") -> pl.Series | None:
        """The extracted `expressions`, or the gold `idioms`."""
        path = self.words_folder / f"{kind}.parquet"
        return load_table(path, "expressions")["words"] if path.exists() else None

    def direct_dictionary(self, other: Prepared) -> pl.DataFrame | None:
        paths = [
            one.words_folder / "direct" / f"{two.language}.parquet"
            for one, two in [(other, self), (self, other)]
        ]
        return next((load_table(path, "dictionary") for path in paths if path.exists()), None)

    @cached_property
    def words_digest(self) -> str:
        return _digest(self.words_folder)

    @cached_property
    def vectors_digest(self) -> str:
        return _digest(self.vectors_folder)


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.parquet")):
        digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()
