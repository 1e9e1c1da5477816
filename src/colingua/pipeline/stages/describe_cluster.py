"""Describe CLUSTER's MLflow runs, and the report's section on it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from colingua.corpora.digests import file_digest
from colingua.corpora.writing import write_text
from colingua.pipeline.demonstration import caveat, caveat_tags
from colingua.pipeline.frames import read_csv, read_table, write_csv
from colingua.pipeline.params import own, shared
from colingua.pipeline.records import ARTIFACTS, RUNS, Child, Record, metrics_of
from colingua.pipeline.settings.cluster import Cluster
from colingua.report.cluster import cluster_section
from colingua.report.page import Picture
from colingua.report.topics import topic_figure

_CLAIMS = Path("build/claims/claims.parquet")
_MAX_PICTURES = 30
Run = tuple[dict[str, Any], dict[str, pd.DataFrame]]  # a record's fields, and its tables


def run() -> None:
    results = read_csv(Path("results/perspectives.csv")).query("split == 'all'").dropna(axis=1, how="all")
    tables = {
        path.stem: read_csv(path, text=["topic", "claim"]) for path in Path("results/cluster").glob("*.csv")
    }
    shown = "cluster" if (results["model"] == "cluster").sum() > 1 else "weak-cluster"  # it takes two groups
    pictures = list(_pictures(tables["claim_scores"], shown))
    write_text(
        Path("build/sections/cluster.html"), cluster_section(results, tables, pictures, shown, caveat())
    )

    cluster, settings = own("cluster", Cluster), {"seed": str(shared("seed", int))}
    for key in ("model", "training"):
        settings |= {f"{key}.{name}": str(value) for name, value in getattr(cluster, key)}
    for fields, artifacts in [
        *_claim_runs(results, tables),
        *_model_runs(tables),
        *_data_runs(tables),
        *_sweep_runs(tables),
    ]:
        folder = RUNS / "cluster" / fields["view"] / fields["name"]
        for name, table in artifacts.items():
            write_csv(folder / ARTIFACTS / f"{name}.csv", table, digits=6)
        Record(**fields | {"params": settings | fields["params"]}, tags=caveat_tags()).save(folder)


def _pictures(scores: pd.DataFrame, model: str) -> Iterator[Picture]:
    claims = read_table(_CLAIMS)
    scores = scores[scores["model"] == model].dropna(axis=1).set_axis(claims.index)
    languages = [code for code in own("communities", dict[str, Any]) if code in scores]
    for topic, rows in list(claims.groupby("topic"))[: _MAX_PICTURES * (len(languages) > 1)]:
        caption = (
            f"{topic or 'Claims'}: each group's score by {model}. The triangle is the claim quoted below it."
        )
        yield Picture(caption, topic_figure(topic, scores.loc[rows.index], rows, languages))


def _claim_runs(results: pd.DataFrame, tables: dict[str, pd.DataFrame]) -> Iterator[Run]:
    for model, rows in results.groupby("model", sort=False):
        within = rows[~rows["group"].str.contains("-")]
        fields = {
            "name": model,
            "view": "perspectives",
            "columns": [*(f"pearson.{group}" for group in results["group"].unique()), "model"],
            "params": {"model": model} | {f"method.{row.group}": row.method for row in within.itertuples()},
            "metrics": metrics_of(rows, "group"),
            "data": {"claims": file_digest(_CLAIMS)},
        }
        yield (
            fields,
            {"perspectives": rows}
            | {name: _matching(tables[name], model=model) for name in ("topics", "claim_scores")},
        )


def _model_runs(tables: dict[str, pd.DataFrame]) -> Iterator[Run]:
    """A row of Table 6 for each method. The model with no paraphrasing has a row under every method."""
    models, keys = (
        tables["models"].set_index(["language", "method", "setting"]),
        ["language", "method", "trained_on"],
    )
    for (language, method, setting), rows in tables["in_domain"].groupby(keys, sort=False):
        model = models.loc[language, "none" if setting == "none" else method, setting]
        probe = _matching(tables["probe"], language=language, method=method, setting=setting)
        fields = {
            "name": f"{language} {method} {setting}",
            "view": "cluster-in-domain",
            "columns": [
                "accuracy.none",
                "accuracy.negatives",
                "accuracy.both",
                "swapped_word",
                "differing_words",
                *keys,
            ],
            "params": dict(zip(keys, [language, method, setting], strict=True))
            | model[["description", "examples", "hardware"]].astype(str).to_dict(),
            "metrics": metrics_of(rows, "tested_on") | metrics_of(probe) | {"dev_f1": model["dev_f1"]},
            "data": {f"{language}-examples": str(model["data"])},
        }
        yield fields, {"in_domain": rows}


def _data_runs(tables: dict[str, pd.DataFrame]) -> Iterator[Run]:
    for language, counts in tables["yield"].groupby("language", sort=False):
        metrics = metrics_of(counts) | metrics_of(
            tables["groups"][tables["groups"]["group"].str.contains(language)], "group"
        )
        if "filter" in tables:
            metrics |= metrics_of(_matching(tables["filter"], language=language), "method")
        if "raters" in tables:
            metrics |= metrics_of(_matching(tables["raters"], group=language))
        columns = ["past_bigrams", "sentences", "train", "audited", "contradicts"]
        yield (
            {
                "name": f"{language} data",
                "view": "cluster-data",
                "columns": columns,
                "params": {"language": language},
                "metrics": metrics,
                "data": {},
            },
            {},
        )


def _sweep_runs(tables: dict[str, pd.DataFrame]) -> Iterator[Run]:
    for language, trials in tables["trials"].groupby("language") if "trials" in tables else []:
        children = [
            Child(
                name=f"trial {row['trial']}",
                params=row.drop("dev_f1").astype(str).to_dict(),
                metrics={"dev_f1": row["dev_f1"]},
            )
            for _, row in trials.iterrows()
        ]
        best = children[trials["best"].argmax()]
        columns = ["dev_f1", "setting", "learning_rate", "batch_size", "epochs", "warmup", "lora_rank"]
        fields = {
            "name": f"{language} sweep",
            "view": "cluster-sweeps",
            "columns": columns,
            "children": children,
            "data": {},
        }
        yield best.model_dump() | fields, {"trials": trials}


def _matching(table: pd.DataFrame, **values: str) -> pd.DataFrame:
    return table[(table[list(values)] == pd.Series(values)).all(axis=1)]
