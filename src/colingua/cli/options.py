"""Options that several commands share."""

import argparse
from pathlib import Path

from colingua.errors import InputError


def add_table_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("scores", help="source,target,score rows, or a matrix with the sources as rows (CSV, TSV or xlsx)")
    add("--features", metavar="TABLE", help="more pair features, as source,target,… rows")
    add("--texts", metavar="FOLDER", help="each language's task text, as deu.txt: adds size, TTR and overlap")
    add("--lower-is-better", action="store_true", help="for error rates and the like")
    add("--folds", type=int, metavar="N", help="hold the targets out in N groups")
    add("--sheet", help="the sheet of a workbook")
    add("--last-row", type=int, metavar="N", help="ignore everything below this row")
    add_text_options(parser)


def add_text_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--encoding", default="utf-8", help="of the text files (default: utf-8)")
    add("--decimal", choices=[".", ","], metavar="MARK", help="'.' or ',', where the numbers leave it open")


def add_scorer_options(parser: argparse.ArgumentParser, corpus_use: str) -> None:
    add = parser.add_argument
    where = "LANGUAGE=PATH, repeated, or a folder of files named after the languages"
    add("--corpus", action="append", metavar="[LANGUAGE=]PATH", help=f"{corpus_use}: {where}")
    add("--device", default="auto", help="cpu, mps or cuda (default: the best there is)")
    add("--encoding", default="utf-8", help="of the tables and lists (default: utf-8)")
    add("--corpus-encoding", default="utf-8", metavar="ENCODING", help="(default: utf-8)")


def corpora(arguments: list[str] | None) -> dict[str, str] | str | None:
    if not arguments:
        return None
    if len(arguments) == 1 and ("=" not in arguments[0] or Path(arguments[0]).exists()):
        return arguments[0]
    pairs = [argument.partition("=")[::2] for argument in arguments]
    if not all(path for _, path in pairs) or len(dict(pairs)) < len(pairs):
        raise InputError("--corpus: give one folder, or LANGUAGE=PATH once for each language.")
    return dict(pairs)


def comma_separated(arguments: list[str]) -> list[str]:
    return [item.strip() for argument in arguments for item in argument.split(",") if item.strip()]
