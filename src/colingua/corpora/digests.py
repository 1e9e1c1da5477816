"""SHA-256 in hex. Stored files are named by these, so none may change."""

import hashlib
from pathlib import Path


def file_digest(*paths: Path) -> str:
    """Of the files' bytes in a row, without holding them in memory."""
    whole = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: whole)
    return whole.hexdigest()


def repr_digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def seeded_key(text: str, seed: int) -> str:
    """Sorted by this, texts stand in a random order that doesn't depend on the order they came in."""
    return hashlib.sha256(f"{seed} {text}".encode()).hexdigest()[:16]
