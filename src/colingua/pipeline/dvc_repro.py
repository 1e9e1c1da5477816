"""`dvc repro`, but without rewriting dvc.lock for a stage whose entry there is still right.

DVC parses and writes the whole file after every stage. In a fresh clone that changes nothing, and takes
longer than many a stage. This reaches into DVC, so only ./run uses it, which pins DVC's version.
"""

import sys
from functools import cache
from typing import Any

from dvc.cli import main
from dvc.dvcfile import Lockfile
from dvc.stage.serialize import to_single_stage_lockfile
from dvc.utils.serialize import load_yaml

from colingua.startup import tune_process

_write = Lockfile.dump_stages
_at_start = cache(load_yaml)  # a run comes to each stage once


def _write_changes(lock: Lockfile, stages: list[Any], **options: Any) -> None:
    entries = _at_start(lock.path).get("stages", {}) if lock.exists() else {}
    changed = [one for one in stages if to_single_stage_lockfile(one, **options) != entries.get(one.name)]
    _write(lock, changed, **options)


if __name__ == "__main__":
    tune_process()
    Lockfile.dump_stages = _write_changes
    sys.exit(main(["repro", *sys.argv[1:]]))
