"""Splits in which a held-out language is absent from training, as a source and as a target."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from colingua.errors import InputError

WHOLE = "whole"  # stands for a fold's name where a ranker is fitted on every row


class Fold(NamedTuple):
    name: str
    train: pd.DataFrame
    test: pd.DataFrame

    def sides(self) -> pd.DataFrame:
        """The side that each language is found on, read from the rows, for an audit of leakage."""
        trained = sorted({*self.train["source"].unique(), *self.train["target"].unique()})
        found = [(language, "train") for language in trained]
        found += [(language, "test") for language in self.test["target"].unique()]
        return pd.DataFrame(found, columns=["language", "side"]).assign(fold=self.name)


def split(pairs: pd.DataFrame, count: int | None = None) -> Iterator[Fold]:
    """One fold per target, or `count` folds to which the targets are dealt in alphabetical order."""
    targets = sorted(pairs["target"].unique())
    count = min(count or len(targets), len(targets))
    for start in range(count):
        held_out = targets[start::count]
        tested = pairs["target"].isin(held_out)
        train = pairs[~tested & ~pairs["source"].isin(held_out)]
        if train.empty:
            raise InputError(f"nothing is left to train on without {', '.join(held_out)}. Use more folds.")
        yield Fold("+".join(held_out), train, pairs[tested])
