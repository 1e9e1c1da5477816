"""Measure LCR, LTQ and ESD for every pair of your languages, from corpora, dictionaries and parallel text."""

import argparse
import json
import sys
from typing import Any

import colingua


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("plan", help="a YAML file that names each language's files (see docs/features.md)")
    parser.add_argument(
        "--cache", metavar="FOLDER", help="keep the work, so that a later call does only what is new"
    )


def run(output_format: str, **options: Any) -> None:
    measured = colingua.pair_features(**options)
    if output_format == "json":
        print(json.dumps(measured.to_dict(), indent=2))
    elif output_format == "csv":
        measured.pairs.to_csv(sys.stdout, index=False)
    else:
        from colingua.report.tables import missing_values, readable_features, readable_languages

        for table in (readable_languages(measured.languages), readable_features(measured.pairs)):
            print(table.to_string(index=False), end="\n\n")
        print(
            "Brackets hold 95% intervals. --format csv adds each value's coverage.",
            *missing_values(measured.pairs),
            sep="\n",
        )
