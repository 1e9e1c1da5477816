"""Pairs as plain arrays, since ranking one target should not wait for pandas to load."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from colingua.languages.likeness import likeness, text_supply

if TYPE_CHECKING:
    import pandas as pd

_KINSHIP = ["family", "syntax", "place", "script"]


def is_always_known(feature: str) -> bool:
    """`rank` needs no file for these: it computes URIEL's, and a ranker's card holds a source's."""
    return feature.startswith(("uriel_", "source_"))


class Side(NamedTuple):
    languages: list[str]  # distinct
    of_row: np.ndarray

    @classmethod
    def of(cls, languages: Iterable[str]) -> Side:
        distinct, places = np.unique(np.array(list(languages), dtype=str), return_inverse=True)
        return cls(distinct.tolist(), places)


@dataclass(frozen=True)
class Rows:
    sources: Side
    targets: Side
    given: Mapping[str, np.ndarray]

    @classmethod
    def of(cls, pairs: pd.DataFrame, features: list[str]) -> Rows:
        given = {name: pairs[name].to_numpy(float) for name in features}
        return cls(Side.of(pairs["source"].tolist()), Side.of(pairs["target"].tolist()), given)

    def __len__(self) -> int:
        return len(self.sources.of_row)

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        """The given features, and those that any two languages have."""
        ways = likeness(self.sources.languages, self.targets.languages)
        known = np.array([np.isfinite(ways[way]) for way in _KINSHIP]).sum(axis=0)
        ways["overall"] = np.nansum([ways[way] for way in _KINSHIP], axis=0) / np.where(known, known, np.nan)
        own = {
            f"like_{way}": matrix[self.sources.of_row, self.targets.of_row] for way, matrix in ways.items()
        }
        return own | {
            "source_text_supply": text_supply(self.sources.languages)[self.sources.of_row],
            **self.given,
        }
