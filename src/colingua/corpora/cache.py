"""Work that is done once for each key, and kept in a folder."""

from collections.abc import Callable
from pathlib import Path

from colingua.corpora.digests import file_digest, repr_digest
from colingua.corpora.writing import replacing


def code_version() -> str:
    return file_digest(*sorted(Path(__file__).parents[1].rglob("*.py")))[:12]


def once(store: Path, key: object, prepare: Callable[[Path], None]) -> Path:
    folder = store / repr_digest(key)[:32]
    if not folder.exists():
        with replacing(folder) as scratch:
            prepare(scratch)
    return folder
