"""Where a long stage keeps finished pieces of work. DVC doesn't track it, so it outlives a kill."""

from pathlib import Path

from colingua.corpora.digests import file_digest


def code_digest(*lists: str) -> str:
    return file_digest(*(Path("build/code", name) for name in lists))[:12]


def resume_folder(stage: str, *tasks: str) -> Path:
    """One folder for each state of the stage's code, since other code may give other results."""
    return Path("build/resume", stage, code_digest(stage, *tasks)).resolve()
