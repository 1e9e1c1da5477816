"""Join the sections that other stages wrote. It shows other groups' scores, so it stays out of git."""

from pathlib import Path

from colingua.corpora.writing import write_text
from colingua.pipeline.params import own
from colingua.report.page import render_page


def run() -> None:
    sections = [path.read_text("utf-8") for path in sorted(Path("build/sections").glob("*.html"))]
    write_text(Path("build/report.html"), render_page(own("name", str), sections))
