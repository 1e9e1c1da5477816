"""Predictions for held-out languages."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import pandas as pd
from joblib import Parallel, delayed

from colingua.ranking.folds import Fold
from colingua.ranking.scorers import Scorer


class HeldOut(NamedTuple):
    predictions: pd.DataFrame  # ranker, source, target, prediction
    sides: pd.DataFrame  # language, side, fold


def cross_validate(
    folds: Iterable[Fold], fit: Callable[[str, pd.DataFrame], Mapping[str, Scorer]]
) -> HeldOut:
    """`fit` gets a fold's name and training rows. Its rankers then see the test rows without their scores."""

    def run(fold: Fold) -> HeldOut:
        unscored = fold.test.drop(columns="score")
        predictions = (
            unscored[["source", "target"]].assign(ranker=name, prediction=scorer.predict(unscored))
            for name, scorer in fit(fold.name, fold.train).items()
        )
        return HeldOut(pd.concat(predictions), fold.sides())

    # Threads are enough, since LightGBM releases the interpreter lock.
    results = Parallel(n_jobs=-1, prefer="threads")(delayed(run)(fold) for fold in folds)
    return HeldOut(*(pd.concat(parts, ignore_index=True) for parts in zip(*results, strict=True)))
