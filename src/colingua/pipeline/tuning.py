"""An Optuna search over LambdaRank's settings that sees one fold's training rows and nothing else."""

from importlib.metadata import version
from pathlib import Path

import optuna
import pandas as pd
from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution

from colingua.corpora.digests import repr_digest
from colingua.pipeline.settings.sweep import Range, Sweep
from colingua.pipeline.studies import maximize
from colingua.ranking.folds import split
from colingua.ranking.lambdarank import TrainingSet
from colingua.ranking.lambdarank_settings import LambdaRankSettings
from colingua.ranking.selection import inner_ndcg


def tune(
    train: pd.DataFrame,
    features: list[str],
    start: LambdaRankSettings,
    sweep: Sweep,
    top: int,
    seed: int,
    studies: Path,
) -> pd.DataFrame:
    """One row per trial: its settings and its NDCG over inner folds. Trial 0 is `start`."""
    inner = [(TrainingSet(fold.train, features), fold.test) for fold in split(train, sweep.inner_folds)]

    def objective(trial: optuna.Trial) -> float:
        settings = start.model_copy(update=trial.params)
        return inner_ndcg(((training_set.fit(settings, seed), test) for training_set, test in inner), top)

    space = {name: _distribution(name, span, start) for name, span in sweep.space.items()}
    # The number of trials is no part of the name, so that raising it continues the study.
    inputs = [
        train[["source", "target", "score", *features]].to_csv(),
        start,
        space,
        sweep.inner_folds,
        top,
        seed,
    ]
    journal = studies / f"{repr_digest([inputs, version('lightgbm')])[:20]}.log"
    first = start.model_dump(include=set(space))
    trials = maximize(objective, space, journal, sweep.trials, seed, first)
    rows = [start.model_dump() | trial.params | {"inner_ndcg": trial.value} for trial in trials]
    return pd.DataFrame(rows).rename_axis("trial").reset_index()


def _distribution(name: str, span: Range, start: LambdaRankSettings) -> BaseDistribution:
    value = getattr(start, name)
    low, high = min(span.low, value), max(span.high, value)
    if isinstance(value, int):
        return IntDistribution(int(low), int(high), log=span.log)
    return FloatDistribution(low, high, log=span.log and low > 0)
