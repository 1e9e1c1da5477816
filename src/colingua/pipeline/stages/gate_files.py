"""Check every language's files before any is tagged or counted."""

from pathlib import Path

import pandas as pd

from colingua.corpora.writing import write_text
from colingua.pipeline.frames import read_table
from colingua.pipeline.gates import features
from colingua.pipeline.gates.gate import enforce
from colingua.pipeline.params import own


def run() -> None:
    facts = [
        read_table(Path(f"build/inspected/{code}.parquet")) for code in own("languages", dict[str, object])
    ]
    enforce("files", [features.files(pd.concat(facts, ignore_index=True))])
    write_text(Path("build/passed/files"), "passed\n")
