"""Predictions for held-out languages."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import pandas as pd
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from colingua.ranking.folds import Fold
from colingua.ranking.gaussian_process import GaussianProcess
from colingua.ranking.scorers import Scorer
from colingua.ranking.trials import check_targets


class HeldOut(NamedTuple):
    predictions: pd.DataFrame  # ranker, source, target, prediction
    sides: pd.DataFrame  # language, side, fold
    checks: pd.DataFrame  # ranker, target and the figures of `check_targets`, for rankers that give intervals


def cross_validate(
    folds: Iterable[Fold], fit: Callable[[str, pd.DataFrame], Mapping[str, Scorer]]
) -> HeldOut:
    """`fit` gets a fold's name and training rows. Its rankers then see the test rows without their scores."""

    def run(fold: Fold) -> HeldOut:
        unscored = fold.test.drop(columns="score")
        scorers = fit(fold.name, fold.train)
        predictions = (
            unscored[["source", "target"]].assign(ranker=name, prediction=scorer.predict(unscored))
            for name, scorer in scorers.items()
        )
        checks = [
            check_targets(scorer, fold.test).assign(ranker=name)
            for name, scorer in scorers.items()
            if isinstance(scorer, GaussianProcess)
        ]
        return HeldOut(pd.concat(predictions), fold.sides(), pd.concat(checks or [pd.DataFrame()]))

    # Threads are enough, since LightGBM releases the interpreter lock. BLAS's own would fight them.
    with threadpool_limits(1, "blas"):
        results = Parallel(n_jobs=-1, prefer="threads")(delayed(run)(fold) for fold in folds)
    return HeldOut(*(pd.concat(parts, ignore_index=True) for parts in zip(*results, strict=True)))


def with_progress(folds: Iterable[Fold], count: int) -> Iterable[Fold]:
    return tqdm(folds, total=count, unit="fold", leave=False, delay=2, disable=None)
