"""What all figures share. They are drawn without pyplot, so no window or global state is involved."""

import io

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#8c8c8c"


def new_figure(width: float, height: float, *, fit_labels: bool = True) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height), layout="constrained" if fit_labels else None)
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def png(figure: Figure, dpi: int = 130) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None})
    return buffer.getvalue()


def heat_map(values: pd.DataFrame, colours: str, label: str) -> Figure:
    height, width = values.shape
    figure, axes = new_figure(min(3 + 0.36 * width, 16), min(1.8 + 0.3 * height, 16))
    image = axes.imshow(values, cmap=colours, aspect="auto")
    axes.set_xticks(range(width), values.columns, rotation=90)
    axes.set_yticks(range(height), values.index)
    axes.set(xlabel=values.columns.name, ylabel=values.index.name)
    figure.colorbar(image, label=label, shrink=0.8)
    digits = 0 if values.abs().max(axis=None) > 10 else 2 if values.abs().max(axis=None) < 1 else 1
    for (row, column), value in np.ndenumerate(values.to_numpy() if values.size <= 600 else []):
        if np.isfinite(value):
            ink = "black" if np.dot(image.to_rgba(value)[:3], [0.3, 0.6, 0.1]) > 0.5 else "white"
            axes.text(column, row, f"{value:.{digits}f}", ha="center", va="center", color=ink, size=8)
    return figure
