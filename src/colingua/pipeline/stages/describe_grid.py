"""Describe an MLflow run for each source of one grid, and the report's section on it."""

from pathlib import Path

import pandas as pd

from colingua.corpora.writing import write_text
from colingua.pipeline.demonstration import caveat, caveat_tags
from colingua.pipeline.frames import read_csv, write_csv
from colingua.pipeline.grid_layout import GridLayout
from colingua.pipeline.params import own, shared
from colingua.pipeline.records import ARTIFACTS, RUNS, Record
from colingua.report.transfer import grid_section
from colingua.transfer.plan import setting_type


def run(task: str) -> None:
    layout, title = GridLayout(task), f"transfer-{task}"
    scores, languages, epochs = (read_csv(layout.result(part)) for part in ("", "languages", "epochs"))
    write_text(Path(f"build/sections/{title}.html"), grid_section(title, scores, languages, caveat()))

    settings: dict[str, str | int | float] = {"task": task, "seed": shared("seed", int)}
    for key in ("model", "training", "sampling"):
        values = own("grids", setting_type(task, key), task, key)
        settings |= {f"{key}.{name}": str(value) for name, value in values}
    for source, cells in scores.groupby("source"):
        row, folder = languages.set_index("language").loc[source], RUNS / title / source
        write_csv(folder / ARTIFACTS / "cells.csv", cells)
        write_csv(folder / ARTIFACTS / "epochs.csv", epochs[epochs["source"] == source])
        by_target = cells.set_index("target")["score"]
        metrics = {"own_score": by_target[source], "mean_transfer": by_target.drop(source).mean()}
        metrics |= by_target.add_prefix("score.").to_dict() | row[["dev_score", "epochs"]].to_dict()
        Record(
            name=f"{task} {source}",
            view=title,
            columns=["mean_transfer", "own_score", "dev_score", "train", "kind"],
            params={
                "source": source,
                **row[["kind", "train", "hardware"]].fillna("").astype(str),
                **settings,
            },
            metrics=pd.Series(metrics).dropna().to_dict(),
            data={f"{task}-{source}": row["data"]},
            tags=caveat_tags(),
        ).save(folder)
