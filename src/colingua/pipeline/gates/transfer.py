"""The rules for a grid's splits and scores."""

from collections.abc import Mapping

import pandas as pd

from colingua.pipeline.gates import rules
from colingua.pipeline.gates.gate import Check
from colingua.transfer.grid import COLLAPSED_SHARE
from colingua.transfer.splits import SPLITS


def splits(tables: Mapping[str, pd.DataFrame]) -> list[Check]:
    columns = ["language", "split", "place", "key"]
    rows = pd.concat([table.assign(language=code)[columns] for code, table in tables.items()])
    once_in_test = rows[(rows["split"] != "test") | ~rows.duplicated(["language", "split", "key"])]
    found = [
        *rules.rows(),
        *rules.filled(*columns),
        *rules.languages("language", tables),
        *rules.among("split", SPLITS, "every example is in a split"),
        *rules.unique("language", "key", description="no text is in two splits, or twice in train or dev"),
    ]
    return [Check("splits", once_in_test, found)]


def scores(table: pd.DataFrame, cells: int) -> Check:
    found = [
        *rules.rows(cells),
        *rules.filled("source", "target", "score", "score_low", "score_high"),
        *rules.unique("source", "target"),
        *rules.between("score", 0, 100),
        *rules.ordered("score_low", "score_high"),
    ]
    return Check("scores", table, found)


def sources(table: pd.DataFrame) -> Check:
    shown = table[["language", "train", "epochs", "dev_score", "score"]]
    rule = "no model predicts one class on its own test set (try more epochs, or another learning rate)"
    collapsed = table["score_top_share"] >= COLLAPSED_SHARE
    return Check("sources", shown.assign(collapsed=collapsed), rules.among("collapsed", [False], rule))
