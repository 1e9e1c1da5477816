"""Gate the predictions, measure them, gate the measures, and only then replace the results."""

from pathlib import Path

import pandas as pd

from colingua.corpora.writing import replacing, write_json
from colingua.pipeline.benchmarks import gated_tables
from colingua.pipeline.frames import read_csv, read_table, stacked, write_csv
from colingua.pipeline.gates import ranking
from colingua.pipeline.gates.gate import enforce
from colingua.pipeline.layout import trained_folders
from colingua.pipeline.params import own, project_root, shared
from colingua.pipeline.settings.ablation import Ablation, Evaluation
from colingua.pipeline.settings.benchmark import Benchmark
from colingua.pipeline.settings.sweep import Tuned
from colingua.ranking.agreement import agreement
from colingua.ranking.cases import case_orders
from colingua.ranking.summary import MEASURES, RUN, measure_targets, parents_of, summarize
from colingua.ranking.trials import REGRETS, summarize_checks

_RESULTS = Path("results")


def run() -> None:
    benchmarks, ablations = own("benchmarks", dict[str, Benchmark]), shared("ablations", dict[str, Ablation])
    evaluation, seed = shared("evaluation", Evaluation), shared("seed", int)
    tables = gated_tables()
    predictions = _gated_predictions(tables, list(ablations), own("tuned", Tuned))

    per_target, summaries, cases = {}, {}, {}
    for name, own_predictions in predictions.groupby("benchmark", sort=False):
        per_target[name] = measure_targets(own_predictions, tables[name], evaluation.top)
        parents = parents_of(per_target[name], {key: ablation.parent for key, ablation in ablations.items()})
        summaries[name] = summarize(per_target[name], parents, evaluation.resamples, seed)
        case = benchmarks[name].case
        cases[name] = case_orders(
            own_predictions, tables[name], *((case.target, case.sources) if case else ("", []))
        )
    in_paper = {name: benchmark.remeasures or name for name, benchmark in benchmarks.items()}
    summary = _beside_paper(summaries, "sun-2021.csv", in_paper).round(4)
    enforce("results", [ranking.results(summary)])

    write_csv(_RESULTS / "ablations.csv", summary)
    write_csv(_RESULTS / "per_target.csv", stacked(per_target, "benchmark"))
    write_csv(_RESULTS / "cases.csv", _beside_paper(cases, "sun-2021-cases.csv", in_paper))
    write_csv(_RESULTS / "agreement.csv", agreement(tables, in_paper))
    write_csv(_RESULTS / "uncertainty.csv", _uncertainty(tables, list(ablations), own("tuned", Tuned)))
    _write_for_dvc(summary)


def _gated_predictions(tables: dict[str, pd.DataFrame], ablations: list[str], tuned: Tuned) -> pd.DataFrame:
    parts, sides, expected_rows = [], {}, 0
    for benchmark, features, folder in trained_folders(tables, ablations, tuned):
        part = read_table(folder / "predictions.parquet")
        parts.append(part.assign(benchmark=benchmark, features=features))
        sides[str(folder)] = read_table(folder / "sides.parquet")
        expected_rows += len(tables[benchmark]) * len(list(folder.glob("*.json")))
    for benchmark in tuned.benchmarks:
        for folder in (_RESULTS / "sweeps" / benchmark / name for name in tuned.ablations):
            sides[str(folder)] = read_csv(folder / "sides.csv")
    predictions = pd.concat(parts, ignore_index=True)[["benchmark", *RUN, "source", "target", "prediction"]]
    enforce(
        "predictions",
        [ranking.predictions(predictions, expected_rows), ranking.folds(stacked(sides, "stage"))],
    )
    return predictions


def _uncertainty(tables: dict[str, pd.DataFrame], ablations: list[str], tuned: Tuned) -> pd.DataFrame:
    rows = [
        {"benchmark": benchmark, "features": features}
        | summarize_checks(read_table(folder / "checks.parquet"))
        for benchmark, features, folder in trained_folders(tables, ablations, tuned)
        if (folder / "checks.parquet").exists()
    ]
    return pd.DataFrame(rows, columns=["benchmark", "features", "coverage", *REGRETS])


def _beside_paper(tables: dict[str, pd.DataFrame], file: str, in_paper: dict[str, str]) -> pd.DataFrame:
    table, paper = stacked(tables, "benchmark"), read_csv(project_root() / "data/paper" / file)
    keys = table[["benchmark", *RUN]].assign(benchmark=table["benchmark"].map(in_paper))
    return table.join(keys.merge(paper, how="left").drop(columns=keys.columns))


def _write_for_dvc(summary: pd.DataFrame) -> None:
    """A metrics file for each run, which makes it one row of `dvc metrics show`."""
    summary = summary.assign(run=summary["features"] + "." + summary["ranker"])
    with replacing(_RESULTS / "metrics") as metrics, replacing(_RESULTS / "plots") as plots:
        for benchmark, rows in summary.groupby("benchmark"):
            write_csv(plots / f"{benchmark}.csv", rows[["run", *MEASURES]], digits=2)
            for name, values in rows.set_index("run")[MEASURES].round(2).iterrows():
                write_json(metrics / benchmark / f"{name}.json", values.to_dict())
