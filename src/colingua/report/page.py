"""One HTML page that needs no other file."""

from base64 import b64encode
from typing import NamedTuple

import pandas as pd
from jinja2 import Environment, PackageLoader
from matplotlib.figure import Figure

from colingua.report.figures import png


class Table(NamedTuple):
    caption: str
    cells: pd.DataFrame


class Picture(NamedTuple):
    caption: str
    figure: Figure


class Section(NamedTuple):
    title: str
    parts: list[Table | Picture]


def render(experiment: str, sections: list[Section]) -> str:
    environment = Environment(loader=PackageLoader("colingua.report", "."), autoescape=True)
    environment.filters["png"] = lambda figure: b64encode(png(figure)).decode()
    return environment.get_template("page.html").render(experiment=experiment, sections=sections)
