"""Compute the pairs that are new, normalise LTQ over all sources, gate the tables, and publish them."""

from pathlib import Path

from colingua.features.pair_values import language_table, pair_table
from colingua.features.per_language.settings import EsdSettings, LtqSettings
from colingua.pipeline.frames import write_csv
from colingua.pipeline.gates import features
from colingua.pipeline.gates.gate import enforce
from colingua.pipeline.languages import prepared_languages
from colingua.pipeline.params import own, shared
from colingua.pipeline.resume import resume_folder


def run() -> None:
    languages = prepared_languages(own("languages", dict[str, object]))
    pairs = pair_table(
        languages, shared("ltq", LtqSettings), shared("esd", EsdSettings), resume_folder("pair_features")
    )
    by_language = language_table(languages)
    enforce("features", [features.pairs(pairs, len(languages)), features.languages(by_language)])
    write_csv(Path("results/pair_features.csv"), pairs)
    write_csv(Path("results/languages.csv"), by_language, digits=5)
