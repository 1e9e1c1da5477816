"""Where a long stage keeps finished pieces of work. DVC doesn't track it, so it outlives a kill."""

import hashlib
from pathlib import Path


def code_digest(*lists: str) -> str:
    return hashlib.sha256(b"".join(Path("build/code", name).read_bytes() for name in lists)).hexdigest()[:12]


def resume_folder(stage: str, *tasks: str) -> Path:
    """One folder for each state of the stage's code, since other code may give other results."""
    return Path("build/resume", stage, code_digest(stage, *tasks)).resolve()
