"""The report's section on one grid of measured transfer."""

import pandas as pd

from colingua.report.page import Picture, Table, render_section
from colingua.report.ranking import transfer_map
from colingua.report.tables import readable_sets
from colingua.transfer.grid import COLLAPSED_SHARE


def grid_section(title: str, scores: pd.DataFrame, languages: pd.DataFrame, note: str) -> str:
    margin = ((scores["score_high"] - scores["score_low"]) / 2).mean()
    parts: list[Table | Picture] = [
        Table(
            "The data sets, and each model's score on its own language with a 95% interval. "
            f"The mean is {languages['score'].mean():.1f}.",
            readable_sets(languages),
        ),
        Picture(
            "Zero-shot scores. Each target's best other source is outlined. "
            f"A cell's 95% interval is ±{margin:.1f} on average.",
            transfer_map(scores),
        ),
    ]
    one_class = scores[scores["score_top_share"] >= COLLAPSED_SHARE]
    if len(one_class):
        caption = "Targets on which a model that works in its own language predicts one class."
        parts.append(Table(caption, one_class.groupby("source")["target"].agg(", ".join).reset_index()))
    return render_section(title, parts, note)
