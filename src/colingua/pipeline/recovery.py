"""DVC rewrites its files in place, and refuses to start once a kill or a full disk has cut one short.

`start` mends what the last run left and keeps copies. `finish` drops them.
"""

import json
import shutil
import sys
from itertools import chain
from pathlib import Path

import psutil

from colingua.corpora.writing import replacing
from colingua.errors import exit_on_user_error

_REWRITTEN = (Path("dvc.lock"), Path("data.dvc"))
_COPIES = Path(".dvc/tmp/before-run")
_STAGE_LOCKS = Path(".dvc/tmp/rwlock")


def start() -> None:
    if not any(map(_is_working, _lock_holders())):
        _STAGE_LOCKS.unlink(missing_ok=True)
    for path in filter(Path.exists, _REWRITTEN):
        copy = _COPIES / path
        if _COPIES.exists() and _is_cut_short(path):
            print(
                f"The last run left {path} cut short. It is set back to where that run began.",
                file=sys.stderr,
            )
            if copy.exists():
                copy.replace(path)
            else:
                path.unlink()
                continue
        with replacing(copy) as scratch:
            shutil.copyfile(path, scratch)
    _COPIES.mkdir(parents=True, exist_ok=True)


def finish() -> None:
    shutil.rmtree(_COPIES)


def _lock_holders() -> set[int]:
    try:
        locks = json.loads(_STAGE_LOCKS.read_bytes())
    except FileNotFoundError, ValueError:
        return set()
    return {
        holder["pid"] for holder in chain(locks.get("write", {}).values(), *locks.get("read", {}).values())
    }


def _is_working(pid: int) -> bool:
    """DVC asks only if the number is in use, as it is by a killed process that nobody has collected."""
    try:
        process = psutil.Process(pid)
        return process.status() != psutil.STATUS_ZOMBIE and "dvc" in " ".join(process.cmdline())
    except psutil.Error as error:
        return isinstance(error, psutil.AccessDenied)


def _is_cut_short(path: Path) -> bool:
    from dvc.exceptions import DvcException
    from dvc.schema import COMPILED_LOCKFILE_SCHEMA, COMPILED_SINGLE_STAGE_SCHEMA
    from dvc.utils.strictyaml import load

    text = path.read_bytes()
    if b"\n<<<<<<<" in b"\n" + text:  # a merge conflict is the user's to settle
        return False
    try:
        load(str(path), COMPILED_LOCKFILE_SCHEMA if path.suffix == ".lock" else COMPILED_SINGLE_STAGE_SCHEMA)
    except DvcException:
        return True
    return not text.endswith(b"\n")


if __name__ == "__main__":
    with exit_on_user_error():
        {"start": start, "finish": finish}[sys.argv[1]]()
