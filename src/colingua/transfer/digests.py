"""Names for examples and models, by their content."""

import hashlib
from pathlib import Path

import pandas as pd


def digest_of(examples: pd.DataFrame) -> str:
    return hashlib.sha256(examples.to_json(orient="values").encode()).hexdigest()[:20]


def digest_of_files(folder: Path) -> str:
    digests = []
    for path in sorted(folder.iterdir()):
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(b"".join(digests)).hexdigest()[:20]
