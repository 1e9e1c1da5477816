"""Where the stages of one task's grid keep their results."""

from dataclasses import dataclass
from pathlib import Path

from colingua.transfer.history import HISTORY


@dataclass(frozen=True)
class GridLayout:
    task: str

    @property
    def folder(self) -> Path:
        return Path("build/transfer", self.task)

    @property
    def cells(self) -> Path:
        return self.folder / "cells" / "all.parquet"

    def train(self, language: str) -> Path:
        return self.folder / "train" / f"{language}.parquet"

    def test(self, language: str) -> Path:
        return self.folder / "test" / f"{language}.parquet"

    def source(self, language: str) -> Path:
        return self.folder / "sources" / language

    def result(self, part: str = "") -> Path:
        return Path(f"results/transfer_{self.task}{part and '_'}{part}.csv")

    def languages(self) -> list[str]:
        return sorted(path.stem for path in (self.folder / "test").glob("*.parquet"))

    def sources(self) -> dict[str, Path]:
        return {
            code: self.source(code) for code in self.languages() if (self.source(code) / HISTORY).exists()
        }
