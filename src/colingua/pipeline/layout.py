"""Where the stages that train rankers put them. Folders of settings since removed are passed over."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from colingua.pipeline.settings.sweep import Tuned

_TRAINED = Path("build/trained")


def trained_folders(
    benchmarks: Iterable[str], ablations: list[str], tuned: Tuned
) -> Iterator[tuple[str, str, Path]]:
    """(benchmark, feature set, folder), in the order of the results table."""
    for benchmark in benchmarks:
        for features in ["none", *ablations]:
            if (folder := _TRAINED / features / benchmark).is_dir():
                yield benchmark, features, folder
            if benchmark in tuned.benchmarks and features in tuned.ablations:
                yield benchmark, features, _TRAINED / "_tuned" / features / benchmark
