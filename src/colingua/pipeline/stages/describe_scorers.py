"""Describe the scorers' runs for MLflow, and write the report's section on them."""

import shutil
from pathlib import Path

import pandas as pd

from colingua.corpora.digests import file_digest
from colingua.corpora.writing import write_text
from colingua.perspectives.scoring.scorer import EXPERIMENT_SCORERS, SUFFIX, Scorer
from colingua.pipeline.demonstration import caveat, caveat_tags
from colingua.pipeline.frames import read_csv, write_csv, write_table
from colingua.pipeline.records import (
    ARTIFACTS,
    MODEL_INPUT,
    RUNS,
    SCORER,
    SCORER_OUTPUT,
    Record,
    metrics_of,
)
from colingua.report.scorers import scorer_section


def run() -> None:
    results = read_csv(Path("results/perspectives.csv")).query("split != 'all'")
    paths = {name: Path(f"results/cluster/{name}.csv") for name in ("by_language", "negations")}
    tables = {name: read_csv(path) for name, path in paths.items() if path.exists()}
    write_text(Path("build/sections/scorers.html"), scorer_section(results, tables, caveat()))

    keys = results["split"] + "." + results["group"]
    for name, rows in results.assign(key=keys).groupby("model", sort=False):
        folder, file = RUNS / "scorers" / name, EXPERIMENT_SCORERS / f"{name}{SUFFIX}"
        card = Scorer.load(file).card
        for title, table in ({"perspectives": results} | tables).items():
            write_csv(folder / ARTIFACTS / f"{title}.csv", table[table["model"] == name], digits=6)
        if not {"cluster", "wikipedia"} & set(card.recipe.signals):  # these need files that it lacks
            shutil.copyfile(file, folder / SCORER)
            flags = {column: column == "far" or column.endswith("_clear") for column in card.columns()}
            write_table(folder / MODEL_INPUT, pd.DataFrame({"claim": ["Marriage is a lifelong duty."]}))
            # Only its types are read.
            write_table(
                folder / SCORER_OUTPUT,
                pd.DataFrame([flags]).astype({key: bool if flag else float for key, flag in flags.items()}),
            )
        Record(
            name=name,
            view="scorers",
            columns=[*(f"pearson.{key}" for key in keys.unique()), "signals", "calibration"],
            params={**card.recipe.model_dump(), "signals": " + ".join(card.recipe.signals), **card.models},
            metrics=metrics_of(rows, "key"),
            data={"claims": file_digest(Path("build/claims/claims.parquet")), "scorer": file_digest(file)},
            tags=caveat_tags(),
        ).save(folder)
