"""Fetch the files that data/pins/NAME.tsv lists."""

import csv
import os
from pathlib import Path

from tqdm import tqdm

from colingua.corpora.download import download
from colingua.pipeline.params import project_root


def run(name: str) -> None:
    mirror = os.environ.get("COLINGUA_MIRROR")
    if mirror and (project_root() / mirror).is_dir():  # DVC starts us in the experiment's folder
        os.environ["COLINGUA_MIRROR"] = str(project_root() / mirror)
    with (project_root() / "data" / "pins" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        pins = list(csv.DictReader(file, delimiter="\t"))
    folder = Path("downloads", name)
    for pin in tqdm(pins, desc=name, unit="file"):
        download(pin["path"], pin["sha256"], folder / pin["file"])
    # The folder outlives a run, so that an interrupted download resumes.
    for unpinned in {path for path in folder.rglob("*") if path.is_file()} - {
        folder / pin["file"] for pin in pins
    }:
        unpinned.unlink()
