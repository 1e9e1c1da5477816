"""Measure how well each ranker picks source languages on your table of transfer scores."""

import argparse
import json
import sys
from typing import Any

import colingua


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("scores", help="source,target,score rows, or a matrix with the sources as rows (CSV, TSV or xlsx)")
    add("--features", metavar="TABLE", help="more pair features, as source,target,… rows")
    add("--texts", metavar="FOLDER", help="each language's task text, as deu.txt: adds size, TTR and overlap")
    add("--lower-is-better", action="store_true", help="for error rates and the like")
    add("--ablate", action="store_true", help="also leave out each feature in turn")
    add("--folds", type=int, metavar="N", help="hold the targets out in N groups")
    add("--seed", type=int, default=0, help="for the intervals and tests (default: 0)")
    add("--sheet", help="the sheet of a workbook")
    add("--last-row", type=int, metavar="N", help="ignore everything below this row")
    add("--encoding", default="utf-8", help="of the text files (default: utf-8)")
    add("--decimal", choices=[".", ","], metavar="MARK", help="'.' or ',', where the numbers leave it open")


def run(output_format: str, **options: Any) -> None:
    evaluation = colingua.evaluate(**options)
    if output_format == "json":
        print(json.dumps(evaluation.to_dict(), indent=2))
    elif output_format == "csv":
        evaluation.summary.to_csv(sys.stdout, index=False)
        for note in evaluation.notes:
            print(note, file=sys.stderr)
    else:
        from colingua.report.tables import readable

        print(readable(evaluation.summary).to_string(index=False), end="\n\n")
        print(f"Means over {evaluation.per_target['target'].nunique()} held-out targets, with 95% intervals.")
        print(
            f"Features: {', '.join(evaluation.features)}.", *evaluation.notes, evaluation.signature, sep="\n"
        )
