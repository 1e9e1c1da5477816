"""Measure zero-shot transfer: train on each of your languages, and score every model on all of them."""

import argparse
import json
import sys
from typing import Any

import colingua


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("plan", help="a YAML file that names the task and its files (see docs/transfer.md)")
    parser.add_argument(
        "--cache", metavar="FOLDER", help="keep the work, so that a later call does only what is new"
    )


def run(output_format: str, **options: Any) -> None:
    measured = colingua.transfer_scores(**options)
    if output_format == "json":
        print(json.dumps(measured.to_dict(), indent=2))
    elif output_format == "csv":
        measured.scores.to_csv(sys.stdout, index=False)
    else:
        from colingua.report.tables import readable_sets, score_matrix

        print(readable_sets(measured.languages).to_string(index=False), end="\n\n")
        if len(measured.scores):
            print(score_matrix(measured.scores).to_string(float_format="%.1f"), end="\n\n")
        print("Brackets hold 95% intervals. --format csv adds each cell's, and is what `evaluate` reads.")
    for note in measured.notes:
        print(note, file=sys.stderr)
