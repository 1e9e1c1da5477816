"""Cross-validate LambdaRank with the settings that each fold's own study chose."""

from pathlib import Path

import pandas as pd

from colingua.pipeline.benchmarks import table_path
from colingua.pipeline.frames import read_csv, read_table
from colingua.pipeline.params import shared
from colingua.pipeline.settings.ablation import Ablation
from colingua.pipeline.trained import train_and_store
from colingua.ranking.lambdarank import TrainingSet
from colingua.ranking.lambdarank_settings import LambdaRankSettings
from colingua.ranking.pair_table import columns_named
from colingua.ranking.scorers import Scorer


def run(benchmark: str, name: str) -> None:
    pairs = read_table(table_path(benchmark))
    features = columns_named(pairs, shared("ablations", Ablation, name).features)
    seed = shared("seed", int)
    trials = read_csv(Path(f"results/sweeps/{benchmark}/{name}/trials.csv"))
    best = trials.loc[trials.groupby("fold")["inner_ndcg"].idxmax()].set_index("fold")
    chosen = best[list(LambdaRankSettings.model_fields)].to_dict("index")

    def fit(fold: str, train: pd.DataFrame) -> dict[str, Scorer]:
        return {
            "lambdarank-tuned": TrainingSet(train, features).fit(LambdaRankSettings(**chosen[fold]), seed)
        }

    train_and_store(pairs, fit, Path("build/trained/_tuned", name, benchmark))
