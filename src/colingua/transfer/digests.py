"""Names for examples and models, by their content."""

import hashlib
from pathlib import Path

import pandas as pd

from colingua.corpora.digests import file_digest


def digest_of(examples: pd.DataFrame) -> str:
    return hashlib.sha256(examples.to_json(orient="values").encode()).hexdigest()[:20]


def digest_of_files(folder: Path) -> str:
    digests = (bytes.fromhex(file_digest(path)) for path in sorted(folder.iterdir()))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:20]
