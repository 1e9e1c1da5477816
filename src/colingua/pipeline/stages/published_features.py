"""Put the authors' LCR, LTQ and ESD files into one table of pair features."""

from pathlib import Path

from colingua.corpora.sun_2021 import read_pair_features
from colingua.pipeline.frames import write_table


def run(name: str) -> None:
    write_table(
        Path(f"build/published/{name}.parquet"), read_pair_features(Path("downloads", name, "features"))
    )
