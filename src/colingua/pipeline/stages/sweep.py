"""Search LambdaRank's settings once inside each outer fold, and once on the whole table."""

from pathlib import Path

import pandas as pd
from joblib import Parallel, delayed
from tqdm import tqdm

from colingua.errors import InputError
from colingua.pipeline.benchmarks import table_path
from colingua.pipeline.frames import read_table, write_csv
from colingua.pipeline.params import shared
from colingua.pipeline.resume import resume_folder
from colingua.pipeline.settings.ablation import Ablation
from colingua.pipeline.settings.sweep import Sweep
from colingua.pipeline.tuning import tune
from colingua.ranking.folds import WHOLE, Fold, split
from colingua.ranking.lambdarank_settings import LambdaRankSettings
from colingua.ranking.pair_table import columns_named


def run(benchmark: str, name: str) -> None:
    pairs = read_table(table_path(benchmark))
    wanted = shared("ablations", Ablation, name).features
    if lacking := [feature for feature in wanted if not columns_named(pairs, [feature])]:
        raise InputError(f"params.yaml: tuned: {name} needs {lacking[0]}, which {benchmark} lacks.")
    arguments = (
        columns_named(pairs, wanted),
        shared("lambdarank", LambdaRankSettings),
        shared("sweep", Sweep),
        shared("evaluation", int, "top"),
        shared("seed", int),
        resume_folder("sweep"),
    )
    folds = [*split(pairs), Fold(WHOLE, pairs, pairs[:0])]
    studies = Parallel(n_jobs=-1, return_as="generator")(
        delayed(tune)(fold.train, *arguments) for fold in folds
    )
    trials = pd.concat(
        tqdm(studies, total=len(folds), unit="study"), keys=[fold.name for fold in folds], names=["fold"]
    )
    folder = Path(f"results/sweeps/{benchmark}/{name}")
    write_csv(folder / "trials.csv", trials.reset_index("fold"), digits=8)
    write_csv(folder / "sides.csv", pd.concat(fold.sides() for fold in folds))
