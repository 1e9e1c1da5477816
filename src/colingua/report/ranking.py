"""The report's section on one ranking benchmark."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from colingua.report.figures import BLUE, GREY, ORANGE, heat_map, new_figure
from colingua.report.page import Picture, Table, render_section
from colingua.report.tables import readable, with_interval


def benchmark_section(
    name: str,
    pairs: pd.DataFrame,
    summary: pd.DataFrame,
    cases: pd.DataFrame,
    agreement: pd.DataFrame,
    importance: pd.DataFrame,
) -> str:
    parts: list[Table | Picture] = [
        Table(
            f"Means over {pairs['target'].nunique()} held-out targets, with 95% bootstrap intervals. "
            "ΔMAP, p and wins/ties/losses compare a row with the one named under “against”. "
            "The p-values are not corrected for the number of rows.",
            _results(summary),
        ),
        Picture("MAP with its 95% interval.", _intervals(summary)),
    ]
    if not cases.empty:
        caption = (
            f"Case study for {cases['target'].iloc[0]}. The true order is {cases['true_order'].iloc[0]}."
        )
        table = cases[["features", "ranker", "order", "paper_first"]].fillna("")
        parts.append(Table(caption, table.rename(columns={"paper_first": "first in the paper"})))
    parts.append(Picture("Transfer scores. Each target's best source is outlined.", transfer_map(pairs)))
    if not agreement.empty:
        caption = (
            "Spearman's correlation of these scores with another table's: over all pairs, and as a mean "
            "within targets. The paper's figures above come from that table."
        )
        parts.append(Table(caption, agreement.drop(columns="benchmark").round(2)))
    plain = importance[importance["ranker"] == "lambdarank"]
    if not plain.empty:
        caption = "Share of LambdaRank's gain (%) by feature, fitted on all targets. MTVEC's 512 are summed."
        parts.append(Picture(caption, _importance(plain)))
    return render_section(name, parts)


def _results(summary: pd.DataFrame) -> pd.DataFrame:
    table = readable(summary)
    table["ΔMAP against prior"] = with_interval(summary, "map_vs_prior", "+")
    if summary["paper_map"].notna().any():
        for at, measure in [(3, "map"), (5, "ndcg")]:
            figures = summary[f"paper_{measure}"].map("{:.1f}".format, na_action="ignore").fillna("")
            table.insert(at, f"paper {measure.upper()}", figures)
    return table


def _intervals(summary: pd.DataFrame) -> Figure:
    figure, axes = new_figure(8, 1 + 0.24 * len(summary))
    rows = np.arange(len(summary))
    colours = np.where(summary["features"] == "none", GREY, BLUE).tolist()
    axes.axvline(summary.loc[summary["ranker"] == "prior", "map"].item(), color=GREY, ls=":", label="prior")
    axes.hlines(rows, summary["map_low"], summary["map_high"], colors=colours)
    axes.scatter(summary["map"], rows, c=colours)
    if summary["paper_map"].notna().any():
        axes.scatter(summary["paper_map"], rows, marker="x", color=ORANGE, label="paper", zorder=3)
    labels = (summary["features"] + " " + summary["ranker"]).str.replace(
        r"^none | lambdarank$", "", regex=True
    )
    axes.set_yticks(rows, labels)
    axes.set(xlim=(0, 100), ylim=(len(summary), -1), xlabel="MAP")
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    return figure


def transfer_map(pairs: pd.DataFrame) -> Figure:
    scores = pairs.pivot(index="source", columns="target", values="score")
    figure = heat_map(scores, "viridis", "score")
    axes = figure.axes[0]
    others = scores.mask(scores.index.to_numpy()[:, None] == scores.columns.to_numpy())
    targets = np.flatnonzero(others.notna().any())
    best = np.nanargmax(others.to_numpy()[:, targets], axis=0)
    axes.bar(targets, 1, 1, best - 0.5, fill=False, edgecolor=ORANGE, linewidth=2)
    return figure


def _importance(importance: pd.DataFrame) -> Figure:
    feature = importance["feature"].str.replace(r"^mtvec_\d+$", "mtvec", regex=True)
    shares = importance.assign(feature=feature).pivot_table("share", "features", "feature", "sum", sort=False)
    return heat_map(100 * shares, "Blues", "% of gain")
