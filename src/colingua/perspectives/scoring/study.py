"""Claims with known shares, and all that a scorer may know of them."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from colingua.perspectives.scoring.space import Points


class Described(NamedTuple):
    """Texts, as a scorer sees them."""

    points: Points
    signals: pd.DataFrame  # columns (signal, group): a share less one half. A blind signal's group is "".

    def take(self, rows: np.ndarray) -> Described:
        return Described(self.points.take(rows), self.signals.iloc[rows])


class Study(NamedTuple):
    claims: pd.DataFrame  # `id`, `topic`, `family`
    shares: pd.DataFrame  # a row per claim; a column per group, and per other country; NaN where not asked
    groups: list[str]
    # By language. Where a claim has no text in one, `given` is false and its first text stands in.
    texts: dict[str, Described]
    given: pd.DataFrame
    # What is learned from: each claim's first text, then any rewordings and negations.
    wordings: Described
    owners: np.ndarray  # each wording's claim
    signs: np.ndarray  # −1 for a negation

    def first_texts(self) -> Described:
        return self.wordings.take(np.arange(len(self.claims)))

    def only(self, rows: np.ndarray) -> Study:
        """`rows` is a mask of claims. Their wordings go with them."""
        kept = np.flatnonzero(rows[self.owners])
        return Study(
            self.claims[rows],
            self.shares[rows],
            self.groups,
            {language: texts.take(np.flatnonzero(rows)) for language, texts in self.texts.items()},
            self.given[rows],
            self.wordings.take(kept),
            (rows.cumsum() - 1)[self.owners[kept]],
            self.signs[kept],
        )
