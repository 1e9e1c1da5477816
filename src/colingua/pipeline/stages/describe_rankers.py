"""Describe one MLflow run for every row of ablations.csv, and the report's section on each benchmark."""

import shutil
from pathlib import Path
from typing import Any

import pandas as pd

from colingua.corpora.digests import file_digest
from colingua.corpora.writing import write_text
from colingua.pipeline.benchmarks import gated_tables, table_path
from colingua.pipeline.frames import read_csv, write_csv, write_table
from colingua.pipeline.layout import trained_folders
from colingua.pipeline.params import own, shared
from colingua.pipeline.records import ARTIFACTS, MODEL, MODEL_INPUT, RUNS, Child, Record
from colingua.pipeline.settings.ablation import Evaluation
from colingua.pipeline.settings.sweep import Tuned
from colingua.ranking.lambdarank_settings import LambdaRankSettings
from colingua.ranking.scorers import Trees, load_ranker
from colingua.ranking.signature import signature
from colingua.ranking.summary import NO_FEATURES
from colingua.report.ranking import benchmark_section
from colingua.report.run_plot import RunPlot

_RUN = ["benchmark", "features", "ranker"]
_SETTINGS = list(LambdaRankSettings.model_fields)


def run() -> None:
    summary = read_csv(Path("results/ablations.csv")).set_index(_RUN)
    per_target = dict(list(read_csv(Path("results/per_target.csv")).groupby(_RUN)))
    ablations = shared("ablations", dict[str, object])
    tables = gated_tables()
    protocol = shared("evaluation", Evaluation).model_dump() | {"seed": shared("seed", int)}
    untuned = shared("lambdarank", LambdaRankSettings).model_dump()
    plot, importances = RunPlot(), {}
    for benchmark, features, trained in trained_folders(tables, list(ablations), own("tuned", Tuned)):
        for model in sorted(trained.glob("*.json")):
            key, pairs, scorer = (benchmark, features, model.stem), tables[benchmark], load_ranker(model)
            row, folder = summary.loc[key], RUNS.joinpath("ranking", *key)
            parent = (benchmark, row["parent_features"], row["parent_ranker"])
            write_csv(folder / ARTIFACTS / "per_target.csv", per_target[key].drop(columns=_RUN))
            plot.save(folder / ARTIFACTS / "per_target.png", key, per_target[key], parent, per_target[parent])
            if isinstance(scorer, Trees):
                importances[key] = scorer.importance()
                write_csv(folder / ARTIFACTS / "importance.csv", importances[key])
            shutil.copyfile(model, folder / MODEL)
            example = pairs.loc[
                pairs["target"] == pairs["target"].iloc[0], ["source", "target", *scorer.features]
            ]
            write_table(folder / MODEL_INPUT, example)
            _record(key, row, len(scorer.features), pairs["target"].nunique(), protocol, untuned).save(folder)
    results = [
        summary.reset_index(),
        read_csv(Path("results/cases.csv")),
        read_csv(Path("results/agreement.csv")),
        pd.concat(importances, names=_RUN).reset_index(_RUN),
    ]
    sections = (
        benchmark_section(name, pairs, *(table[table["benchmark"] == name] for table in results))
        for name, pairs in tables.items()
    )
    write_text(Path("build/sections/ranking.html"), "".join(sections))


def _record(
    key: tuple[str, str, str],
    row: pd.Series,
    feature_count: int,
    targets: int,
    protocol: dict[str, Any],
    untuned: dict[str, Any],
) -> Record:
    benchmark, features, ranker = key
    trials = []
    settings = dict.fromkeys(_SETTINGS, "unused")
    if ranker == "lambdarank-tuned":
        settings = dict.fromkeys(_SETTINGS, "tuned per fold")
        trials = read_csv(Path(f"results/sweeps/{benchmark}/{features}/trials.csv")).to_dict("records")
    elif ranker == "lambdarank":
        settings = untuned
    parent = f"{row['parent_features']} {row['parent_ranker']}"
    measures = row.drop(["parent_features", "parent_ranker"]).dropna()
    return Record(
        name=" ".join(word for word in (features, ranker) if word not in (NO_FEATURES, "lambdarank")),
        view=benchmark,
        columns=["map", "ndcg", "regret", "map_vs_parent", "map_vs_parent_p", "parent"],
        params={
            **dict(zip(_RUN, key, strict=True)),
            "parent": parent,
            "feature_count": feature_count,
            **settings,
            **protocol,
        },
        metrics={name: value for name, value in measures.items() if not name.startswith("paper_")},
        data={benchmark: file_digest(table_path(benchmark))},
        tags={"signature": signature(targets=targets, folds=targets, **protocol)}
        | {name: str(value) for name, value in measures.items() if name.startswith("paper_")},
        children=[
            Child(
                name=f"fold {trial['fold']} trial {trial['trial']}",
                params={name: trial[name] for name in ["fold", "trial", *_SETTINGS]},
                metrics={"inner_ndcg": trial["inner_ndcg"]},
            )
            for trial in trials
        ],
    )
