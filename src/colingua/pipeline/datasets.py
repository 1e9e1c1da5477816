"""The experiment's data sets of one task."""

from colingua.pipeline.params import own
from colingua.pipeline.settings.grid import Dataset


def datasets_of(task: str) -> dict[str, Dataset]:
    return {one.language: one for one in own("datasets", dict[str, Dataset]).values() if one.task == task}
