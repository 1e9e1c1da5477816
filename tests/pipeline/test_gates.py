import re

import numpy as np
import pandas as pd
import pytest
from made_up import made_up_scores

from colingua.pipeline.gates import ranking
from colingua.pipeline.gates.gate import GateError, enforce
from colingua.pipeline.settings.benchmark import Expected

GOOD = made_up_scores().assign(uriel_genetic=0.5)


def with_cell(column, value):
    return GOOD.assign(**{column: GOOD[column].mask(GOOD.index == 3, value)})


FAULTS = {
    "no_score": (GOOD.drop(columns="score"), "it has the columns score"),
    "empty": (GOOD[:0], "it is not empty"),
    "short": (GOOD[1:], "it has 182 rows"),
    "gap": (with_cell("score", np.nan), "score is never missing"),
    "far": (with_cell("uriel_genetic", 7.5), "uriel_genetic is at least 0 and at most 1"),
    "blank": (GOOD.assign(uriel_genetic=np.nan), "uriel_genetic has values"),
    "twice": (pd.concat([GOOD[1:], GOOD[1:2]]), "no (source, target) stands twice"),
    "unknown": (with_cell("source", "<b>xx"), "source is an ISO 639-3 code"),
}


def test_each_fault_is_named_with_its_table_and_sample_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tables = {"good": GOOD} | {name: table for name, (table, _) in FAULTS.items()}
    with pytest.raises(GateError) as raised:
        enforce(
            "pairs", [ranking.pair_table(name, table, Expected(pairs=182)) for name, table in tables.items()]
        )
    message = str(raised.value)
    for name, (_, rule) in FAULTS.items():
        assert f"Table {name} breaks the rule: {rule}" in message
    assert "Table good" not in message
    assert "7.5" in message
    pages = [page.read_text() for page in (tmp_path / "build/data_docs/pairs").rglob("*.html")]
    assert any("&lt;b&gt;xx" in page for page in pages)
    assert not any("<b>xx" in page for page in pages)
    assert not any(re.search(r"<script|<link|src=|url\(|@import", page) for page in pages)
    index = (tmp_path / "build/data_docs/pairs/index.html").read_text()
    assert (index.count("failed"), index.count("passed")) == (len(FAULTS), 1)
