"""Correlate the measured features with the values that their authors published."""

from pathlib import Path

from colingua.corpora.sun_2021 import read_pair_features, read_ratios
from colingua.features.section3 import against_published, figure_table
from colingua.pipeline.frames import read_csv, write_csv


def run(name: str) -> None:
    pairs, languages = (read_csv(Path("results", file)) for file in ("pair_features.csv", "languages.csv"))
    folder = Path("downloads", name, "features")
    found = against_published(pairs, languages, read_pair_features(folder), read_ratios(folder))
    write_csv(Path(f"results/analyses/{name}.csv"), figure_table(found))
