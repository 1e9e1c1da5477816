"""Build the HTML report. It shows other groups' scores, so it stays out of git."""

from pathlib import Path

from colingua.pipeline.benchmarks import gated_tables
from colingua.pipeline.files import write_text
from colingua.pipeline.frames import read_csv, read_table
from colingua.pipeline.params import own
from colingua.report.page import render
from colingua.report.ranking import benchmark_section


def run() -> None:
    results = [read_csv(Path("results", name)) for name in ("ablations.csv", "cases.csv")]
    results.append(read_table(Path("build/importance.parquet")))
    sections = [
        benchmark_section(
            name,
            pairs,
            *(table[table["benchmark"] == name] for table in results),
        )
        for name, pairs in gated_tables().items()
    ]
    write_text(Path("build/report.html"), render(own("name", str), sections))
