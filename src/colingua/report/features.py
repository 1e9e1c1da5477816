"""The report's section on the measured features: the analyses in section 3 of Sun et al. (2021)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure

from colingua.report.figures import GREY, heat_map, new_figure
from colingua.report.page import Picture, Table
from colingua.report.tables import readable_languages, with_interval

_SHOWN_CONCEPTS = ["hope", "grief", "love", "pity", "proud", "fear"]


def feature_pictures(
    pairs: pd.DataFrame, languages: pd.DataFrame, edges: pd.DataFrame, areas: Mapping[str, str]
) -> dict[str, Picture]:
    colours = dict(
        zip(sorted(set(areas.values())), colormaps["tab10"](np.arange(len(areas)) % 10), strict=False)
    )
    pictures = {
        "context": Picture(
            "Pronouns and verbs per token, with 95% intervals.", _plane(languages, areas, colours)
        )
    }
    for name, own in edges.groupby("network"):
        caption = (
            f"Each language joined to its two nearest by {name} distance. "
            f"{own['within_area'].sum()} of {len(own)} edges (solid) lie within a cultural area."
        )
        pictures[f"network-{name}"] = Picture(caption, _network(own, areas, colours))
    order = sorted(areas, key=lambda code: (areas[code], code))
    for name, palette in [("ltq", "viridis"), ("esd", "viridis_r")]:
        if pairs[name].notna().any():
            values = pairs.pivot(index="source", columns="target", values=name).loc[order, order]
            pictures[name] = Picture(
                f"{name.upper()}. Brighter is closer.", heat_map(values, palette, name.upper())
            )
    return pictures


def feature_tables(
    languages: pd.DataFrame,
    figures: pd.DataFrame,
    neighbours: pd.DataFrame,
    expressions: Mapping[str, list[str]],
) -> list[Table]:
    findings = figures[["figure"]].assign(
        ours=with_interval(figures, "value", digits=2),
        paper=figures["paper"].map("{:.2f}".format, na_action="ignore").fillna(""),
        note=figures["value_reason"].fillna(""),
    )
    nearest = neighbours[neighbours["concept"].isin(_SHOWN_CONCEPTS)].groupby(["language", "concept"])[
        "neighbour"
    ]
    best = pd.DataFrame(
        {"language": list(expressions), "expressions": [" · ".join(own) for own in expressions.values()]}
    )
    return [
        Table(
            "With 95% intervals. agreement: correlation with the published values (Spearman for ptr and "
            "vtr, else Pearson). geography: Pearson's r with geographic distance. in_idioms: the share of "
            "extracted expressions that lie within a gold idiom; the paper's figure is its mean over four "
            "languages and far longer lists. ltq_from_idioms: r between LTQ from gold and from extracted "
            "expressions.",
            findings,
        ),
        Table(
            "Taggers and context levels. Accuracy is on raw text, so errors of segmentation count.",
            readable_languages(languages),
        ),
        Table(
            "The two nearest emotion concepts within each language.",
            nearest.agg(", ".join).unstack().fillna("").reset_index(),
        ),
        Table("The best-ranked expressions, as normalised tokens.", best),
    ]


def _plane(languages: pd.DataFrame, areas: Mapping[str, str], colours: Mapping[str, np.ndarray]) -> Figure:
    figure, axes = new_figure(7.5, 5)
    for area, rows in languages.groupby(languages["language"].map(areas)):
        x, y = (
            [rows[name] - rows[f"{name}_low"], rows[f"{name}_high"] - rows[name]] for name in ("ptr", "vtr")
        )
        axes.errorbar(rows["ptr"], rows["vtr"], y, x, "o", color=colours[area], label=area, elinewidth=0.8)
    points = languages.set_index("language")[["ptr", "vtr"]].dropna()
    scaled = (points / points.std()).to_numpy() @ [1, 1j]
    for (code, point), place in zip(points.iterrows(), scaled, strict=True):
        # Each label is pushed away from the points around it.
        gaps = place - scaled[scaled != place]
        away = np.exp(1j * np.angle(np.sum(gaps / np.abs(gaps) ** 3)))
        offset = (16 * away.real, 11 * away.imag)
        axes.annotate(code, tuple(point), offset, textcoords="offset points", ha="center", va="center")
    axes.margins(0.1)
    axes.set(xlabel="ptr", ylabel="vtr")
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def _network(edges: pd.DataFrame, areas: Mapping[str, str], colours: Mapping[str, np.ndarray]) -> Figure:
    figure, axes = new_figure(7, 5)
    order = sorted(areas, key=lambda code: (areas[code], code))
    places = dict(zip(order, np.exp(2j * np.pi * np.arange(len(order)) / len(order)), strict=True))
    for edge in edges.itertuples():
        # Bent toward the centre, so that no edge passes through a neighbour on the circle.
        start, end, along = places[edge.first], places[edge.second], np.linspace(0, 1, 30)
        curve = (1 - along) ** 2 * start + along * (1 - along) * 0.5 * (start + end) + along**2 * end
        style = (
            {"color": colours[areas[edge.first]]} if edge.within_area else {"color": GREY, "linestyle": "--"}
        )
        axes.plot(curve.real, curve.imag, zorder=1, **style)
    for area, colour in colours.items():
        points = np.array([places[code] for code in order if areas[code] == area])
        axes.scatter(points.real, points.imag, s=620, color=colour, label=area)
    for code, place in places.items():
        axes.text(
            place.real, place.imag, code, ha="center", va="center", color="white", weight="bold", size=9
        )
    axes.set(aspect="equal", xlim=(-1.15, 1.15), ylim=(-1.15, 1.15))
    axes.set_axis_off()
    figure.legend(loc="outside right upper", frameon=False, markerscale=0.4)
    return figure
