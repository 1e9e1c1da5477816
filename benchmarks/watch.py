"""Run a module as a user at a terminal would, and measure it."""

import json
import os
import subprocess
import sys
import termios
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: int
    silence: float  # the longest time with nothing on standard output or standard error


def cost_of(module: str, *arguments: object, folder: Path | None = None) -> Cost:
    """Through a small process between, since Linux counts the parent's memory into a child's peak."""
    command = [sys.executable, __file__, module, *map(str, arguments)]
    return Cost(*json.loads(subprocess.check_output(command, cwd=folder)))


def _watch(arguments: list[str]) -> Cost:
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    moments, shown = [time.perf_counter()], b""
    child = subprocess.Popen([sys.executable, "-m", *arguments], stdout=terminal, stderr=terminal)
    os.close(terminal)
    with suppress(OSError):  # Linux's way to say that the child has closed it
        while chunk := os.read(screen, 1 << 16):
            moments.append(time.perf_counter())
            shown = (shown + chunk)[-2000:]
    _, status, usage = os.wait4(child.pid, 0)
    moments.append(time.perf_counter())
    if status:
        raise SystemExit(shown.decode(errors="replace"))
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) // 10**6
    return Cost(moments[-1] - moments[0], megabytes, max(b - a for a, b in pairwise(moments)))


if __name__ == "__main__":
    print(json.dumps(_watch(sys.argv[1:])))
