"""Lets `mlflow.pyfunc.load_model` open a stored ranker. Logged models name this module, so it can't move."""

from pathlib import Path

from colingua.ranking.scorers import Scorer, load_ranker


def _load_pyfunc(path: str) -> Scorer:
    return load_ranker(Path(path))
