"""Where a long stage keeps finished pieces of work. DVC doesn't track it, so it outlives a kill."""

import hashlib
from pathlib import Path


def resume_folder(stage: str) -> Path:
    """One folder for each state of the stage's code, since other code may give other results."""
    code = hashlib.sha256(Path("build/code", stage).read_bytes()).hexdigest()[:12]
    return Path("build/resume", stage, code).resolve()
