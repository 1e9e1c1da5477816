"""Rank the languages to train on for a target language: expected scores, intervals and reasons."""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

import colingua
from colingua.cli.options import add_text_options, comma_separated
from colingua.errors import InputError
from colingua.ranking.tasks import TASKS

_EXAMPLES = {"sizes": "deu=12000", "measured": "deu=71.5"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    many: dict[str, Any] = {"nargs": "+", "action": "extend"}
    add("target", help="a name, ISO 639 code, BCP 47 tag or Glottocode")
    add("--task", help=f"{', '.join(TASKS)} (the default)")
    add("--model", metavar="FILE", help="a ranker from `colingua fit`, in place of a task's")
    add("--candidates", metavar="LANGUAGE", help="rank only these, as deu,fra; any language will do", **many)
    add("--sizes", metavar="LANGUAGE=N", help="your training examples, or a table of language,size", **many)
    add(
        "--measured", metavar="LANGUAGE=SCORE", help="scores on the target so far, or a table of them", **many
    )
    add("--texts", metavar="FOLDER", help="your data sets, as deu.txt, with one example a line")
    add("--features", metavar="TABLE", help="pair features, such as the CSV of `colingua features`")
    add("--lower-is-better", action="store_true", help="for error rates measured with --task any")
    add("--top", type=int, default=10, metavar="N", help="sources in the table and the plot (default: 10)")
    add(
        "--plot",
        nargs="?",
        const="ranking.png",
        metavar="FILE",
        help="draw it: PNG, SVG or PDF (default: ranking.png)",
    )
    add_text_options(parser)


def run(output_format: str, top: int, plot: str | None, **options: Any) -> None:
    if top < 1:
        raise InputError("--top must be at least 1.")
    for name in ("sizes", "measured"):
        options[name] = options[name] and _numbers(options[name], name)
    options["candidates"] = options["candidates"] and comma_separated(options["candidates"])
    result = colingua.rank(**options)
    if plot is not None:
        colingua.plot_ranking(result, plot, top=top)

    from colingua.report import answer

    if output_format == "json":
        print(json.dumps(result.to_dict(), indent=2))
    elif output_format == "csv":
        answer.write_csv(result, sys.stdout)
        print(*answer.remarks(result), sep="\n", file=sys.stderr)
    else:
        print(answer.table(result, top), "", *answer.remarks(result), sep="\n")


def _numbers(arguments: list[str], option: str) -> dict[str, float] | str:
    """LANGUAGE=NUMBER items, or the name of a table."""
    if len(arguments) == 1 and ("/" in arguments[0] or Path(arguments[0][:255]).is_file()):
        return arguments[0]
    if len(arguments) == 1 and "=" not in arguments[0]:
        raise InputError(
            f"--{option}: {arguments[0]!r} is neither a file nor LANGUAGE=NUMBER, as in {_EXAMPLES[option]}."
        )
    numbers: dict[str, float] = {}
    for item in comma_separated(arguments):
        found = re.fullmatch(r"(.+?)\s*=\s*([+-]?\d*\.?\d+(?:[eE][+-]?\d+)?)", item)
        if not found or (option == "sizes" and not found[2].isdigit()):
            raise InputError(f"--{option}: {item!r} is not LANGUAGE=NUMBER, as in {_EXAMPLES[option]}.")
        if numbers.setdefault(found[1], float(found[2])) != float(found[2]):
            raise InputError(f"--{option}: {found[1]} stands twice, with different values.")
    return numbers
