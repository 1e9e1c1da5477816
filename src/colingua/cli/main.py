"""The entry point. Each command module has `configure(parser)` and `run(**options)`."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version

from colingua.cli import calibrate, evaluate, features, fit, init, mine, rank, ratings, score, transfer
from colingua.errors import exit_on_user_error
from colingua.startup import tune_process

_COMMANDS = {
    "rank": rank,
    "score": score,
    "fit": fit,
    "calibrate": calibrate,
    "evaluate": evaluate,
    "features": features,
    "transfer": transfer,
    "mine": mine,
    "ratings": ratings,
    "init": init,
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="colingua", description="Choose the language to transfer from, and compare language communities."
    )
    parser.add_argument("--version", action="version", version=f"colingua {version('colingua')}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.configure(command)
        command.add_argument(
            "--format", choices=["table", "json", "csv"], default="table", dest="output_format"
        )
    options = vars(parser.parse_args(arguments))
    if arguments is None:  # the process is ours
        tune_process()
    with exit_on_user_error(), suppress(BrokenPipeError):  # as when piped into `head`
        _COMMANDS[options.pop("command")].run(**options)
