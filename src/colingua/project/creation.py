"""Make a project, or bring one up to the installed release."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from colingua.corpora.pair_tables import TableFormat
from colingua.corpora.writing import replacing, write_text
from colingua.errors import InputError, file_errors_as_input_errors
from colingua.project.starter_files import starter_files
from colingua.project.supplied import RECEIPT, Receipt, digest, supplied_files


@dataclass(frozen=True)
class Project:
    folder: Path
    written: list[str]
    set_aside: list[str] = field(default_factory=list)  # where an update moved the files that were edited


def init(
    folder: str | Path = ".",
    *,
    scores: str | Path | None = None,
    languages: Sequence[str] = (),
    git: bool = True,
    update: bool = False,
    lower_is_better: bool = False,
    sheet: str | None = None,
    last_row: int | None = None,
    encoding: str = "utf-8",
    decimal: str | None = None,
) -> Project:
    """Make a DVC project in `folder`, which may exist already. No file in it is overwritten.

    It ranks from a copy of `scores`, or from a made-up table. The jobs that are off list `languages`.
    With `update`, give an existing project the stages of the installed Colingua.
    """
    folder, form = Path(folder), TableFormat(sheet, last_row, encoding, decimal)
    languages = [languages] if isinstance(languages, str) else languages
    languages = [one for listed in languages for one in listed.split(",") if one.strip()]
    with file_errors_as_input_errors():
        if update:
            if scores or languages or lower_is_better or not git or form != TableFormat():
                raise InputError("--update takes no other option. Change the project in its params.yaml.")
            return _update(folder)
        _check_place(folder.resolve())
        own = starter_files(folder, Path(scores) if scores else None, form, lower_is_better, languages)
        supplied = supplied_files()
        return _create(folder, own | supplied | {str(RECEIPT): Receipt.of(supplied).text().encode()}, git)


def _check_place(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder.")
    if (folder / RECEIPT).exists():
        raise InputError(f"{folder} is a project already. After an upgrade of Colingua, add --update.")
    if (folder / ".dvc").exists():
        raise InputError(f"{folder} is a DVC project already. Choose a folder within it, or elsewhere.")
    if folder.parent.name == "experiments" and (folder.parents[1] / ".dvc").is_dir():
        raise InputError(f"{folder} would count as an experiment of {folder.parents[1]}. Choose another.")


def _create(folder: Path, files: dict[str, bytes], git: bool) -> Project:
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise InputError(
            f"{folder} already has {', '.join(taken)}. Move that away, or choose another folder."
        )
    if not (git := git and bool(shutil.which("git"))):
        files = files | {".dvc/config.local": b"[core]\n    no_scm = true\n"}  # a later clone has git
    with ExitStack() as undo:
        for name, content in files.items():
            path = folder / name
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            with path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(content)
        if git:
            _put_under_git(folder, undo)
        undo.pop_all()
    return Project(folder, sorted(files))


def _put_under_git(folder: Path, undo: ExitStack) -> None:
    def git(*arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True)

    if git("check-ignore", "--quiet", "dvc.lock").returncode == 1:  # in a repository that doesn't ignore it
        return
    if not os.path.lexists(folder / ".git"):
        undo.callback(shutil.rmtree, folder / ".git", ignore_errors=True)
    if (made := git("init")).returncode:
        raise InputError(f"{folder}: git init failed ({made.stderr.strip()}). --no-git does without it.")


def _update(folder: Path) -> Project:
    """The receipt goes last, so an update that is cut short can be run again."""
    before, files = Receipt.read(folder).sha256, supplied_files()
    done = Project(folder, [])
    for name, content in files.items():
        path, new = folder / name, digest(content)
        present = digest(path.read_bytes()) if path.exists() else None
        if present == new or (present and before.get(name) == new):
            continue
        if present not in (None, before.get(name)):
            spare = next(one for n in count(1) if not (folder / (one := f"{name}.edited-{n}")).exists())
            path.rename(folder / spare)
            done.set_aside.append(spare)
        with replacing(path) as scratch:
            scratch.write_bytes(content)
        done.written.append(name)
    write_text(folder / RECEIPT, Receipt.of(files).text())
    return done
