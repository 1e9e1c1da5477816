"""Work that is done once for each key, and kept in a folder."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from colingua.corpora.writing import replacing


def code_version() -> str:
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def once(store: Path, key: object, prepare: Callable[[Path], None]) -> Path:
    folder = store / hashlib.sha256(repr(key).encode()).hexdigest()[:32]
    if not folder.exists():
        with replacing(folder) as scratch:
            prepare(scratch)
    return folder
