"""An Optuna search over LambdaRank's settings that sees one fold's training rows and nothing else."""

import hashlib
from importlib.metadata import version
from pathlib import Path

import optuna
import pandas as pd
from filelock import FileLock
from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution
from optuna.storages.journal import JournalFileBackend
from optuna.trial import TrialState

from colingua.pipeline.settings.sweep import Range, Sweep
from colingua.ranking.folds import split
from colingua.ranking.lambdarank import TrainingSet
from colingua.ranking.lambdarank_settings import LambdaRankSettings
from colingua.ranking.selection import inner_ndcg

_RANDOM_TRIALS = 8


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
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    inner = [(TrainingSet(fold.train, features), fold.test) for fold in split(train, sweep.inner_folds)]

    def objective(settings: LambdaRankSettings) -> float:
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
    journal = studies / f"{hashlib.sha256(repr([inputs, version('lightgbm')]).encode()).hexdigest()[:20]}.log"
    studies.mkdir(parents=True, exist_ok=True)
    with FileLock(journal.with_suffix(".lock")) as lock:  # the system frees it after a kill, unlike Optuna's
        study = _resume(journal, lock)
        for done in range(len(study.get_trials(states=[TrialState.COMPLETE])), sweep.trials):
            if done == 0 and not study.get_trials(states=[TrialState.WAITING]):
                study.enqueue_trial(start.model_dump(include=set(space)))
            # Seeded afresh for each trial, so that a resumed study goes on as an unbroken one would.
            study.sampler = optuna.samplers.TPESampler(
                seed=seed * 10_000 + done, n_startup_trials=_RANDOM_TRIALS
            )
            trial = study.ask(space)
            study.tell(trial, objective(start.model_copy(update=trial.params)))
        trials = study.get_trials(states=[TrialState.COMPLETE])[: sweep.trials]
    rows = [start.model_dump() | trial.params | {"inner_ndcg": trial.value} for trial in trials]
    return pd.DataFrame(rows).rename_axis("trial").reset_index()


def _distribution(name: str, span: Range, start: LambdaRankSettings) -> BaseDistribution:
    value = getattr(start, name)
    low, high = min(span.low, value), max(span.high, value)
    if isinstance(value, int):
        return IntDistribution(int(low), int(high), log=span.log)
    return FloatDistribution(low, high, log=span.log and low > 0)


def _resume(journal: Path, lock: FileLock) -> optuna.Study:
    if journal.exists():
        with journal.open("rb+") as file:  # a kill can leave half a line
            file.truncate(file.read().rfind(b"\n") + 1)
    storage = optuna.storages.JournalStorage(JournalFileBackend(str(journal), lock))  # type: ignore[arg-type]
    study = optuna.create_study(
        storage=storage, study_name="lambdarank", direction="maximize", load_if_exists=True
    )
    for trial in study.get_trials(states=[TrialState.RUNNING]):
        study.tell(trial.number, state=TrialState.FAIL)
    return study
