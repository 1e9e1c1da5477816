"""Find claims marked IMO, IMHO or "in my opinion" in a text dump, and make a rating sheet of them."""

import argparse
import json
import sys
from typing import Any

import colingua
from colingua.cli.options import comma_separated


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("dumps", nargs="+", metavar="DUMP", help="English plain text or JSON Lines, compressed or not")
    add(
        "--topic",
        action="append",
        default=[],
        dest="topics",
        metavar="[NAME=]KEYWORD,…",
        help="one topic and its keywords; repeat it for each topic",
    )
    add("--output", metavar="SHEET", help="a new .csv or .xlsx file for the rating sheet")
    add("--languages", nargs="+", default=["zho", "jpn"], help="to translate into (default: zho,jpn)")
    add("--per-topic", type=int, default=50, metavar="N", help="claims to draw (default: 50)")
    add("--min-words", type=int, default=3, metavar="N", help="(default: 3)")
    add("--max-words", type=int, default=30, metavar="N", help="(default: 30)")
    add("--field", help="the JSON field with the text (default: body, title, selftext and text)")
    add("--seed", type=int, default=0, help="for the draw (default: 0)")
    add("--encoding", default="utf-8", help="(default: utf-8)")


def run(output_format: str, languages: list[str], **options: Any) -> None:
    mined = colingua.mine_claims(languages=comma_separated(languages), **options)
    if output_format == "json":
        print(json.dumps(mined.to_dict(), indent=2))
        return
    claims = mined.sheet[mined.sheet["check"] == ""]
    if output_format == "csv":
        from colingua.perspectives.rating_sheet import as_csv

        print(as_csv(mined.sheet), end="")
    else:
        for claim in claims.itertuples():
            print(claim.id, claim.topic, claim.eng, sep="  ")
    outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in mined.counts.items())
    print(f"Marked sentences: {outcomes}. Distinct claims drawn: {len(claims):,}.", file=sys.stderr)
