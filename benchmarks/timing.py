"""Time Colingua and a baseline on the same job."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Comparison(NamedTuple):
    case: str
    baseline: str  # the library and the call
    ratio: float
    seconds: float
    baseline_seconds: float
    note: str = ""


def compare(
    case: str, baseline: str, ours: Callable[[], object], theirs: Callable[[], object], repeats: int = 1
) -> Comparison:
    seconds, baseline_seconds = best_of(ours, repeats), best_of(theirs, repeats)
    return Comparison(case, baseline, baseline_seconds / seconds, seconds, baseline_seconds)


def best_of(job: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)
