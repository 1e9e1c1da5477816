"""Cross-validate the rankers that learn from no feature set."""

from pathlib import Path

import pandas as pd

from colingua.pipeline.benchmarks import gated_tables
from colingua.pipeline.trained import train_and_store
from colingua.ranking.rankers import Training, baselines_for


def run() -> None:
    for benchmark, pairs in gated_tables().items():
        _run(benchmark, pairs)


def _run(benchmark: str, pairs: pd.DataFrame) -> None:
    names = baselines_for(pairs)
    train_and_store(
        pairs, lambda _, train: Training(train, []).fit(names), Path("build/trained/none", benchmark)
    )
