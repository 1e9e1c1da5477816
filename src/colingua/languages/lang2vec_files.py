"""The data files of the lang2vec package, which itself no longer imports."""

from importlib.metadata import distribution
from pathlib import Path


def data_file(name: str) -> Path:
    return Path(str(distribution("lang2vec").locate_file(f"lang2vec/data/{name}")))
