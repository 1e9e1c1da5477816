"""The rules for a language's files, and for the features measured from them."""

import pandas as pd

from colingua.features.pair_values import FEATURES
from colingua.features.per_language.inspection import (
    MAX_REVERSED_SHARE,
    MIN_SCRIPT_SHARE,
    with_expected_lines,
)
from colingua.pipeline.gates import rules
from colingua.pipeline.gates.gate import Check

_RANGES = {
    "lcr_pron": (0, None),
    "lcr_verb": (0, None),
    "ltq_raw": (-1, 1),
    "esd": (0, 2),
    "esd_precision": (0, 1),
}


def files(facts: pd.DataFrame) -> Check:
    first = ["language", "file", "script", "aligned_as", "lines"]  # a failed gate shows these
    table = with_expected_lines(facts)
    found = [
        *rules.rows(),
        *rules.languages("language", facts["language"]),
        *rules.among("unreadable", [""], "every file can be read, and none is empty"),
        *rules.between("script_share", MIN_SCRIPT_SHARE, 1, "text is in its language's script"),
        *rules.between("reversed_share", 0, MAX_REVERSED_SHARE, "no dictionary has its columns reversed"),
        *rules.among("surplus_lines", [0], "parallel files are of equal length"),
    ]
    return Check("files", table[[*first, *table.columns.drop(first)]], found)


def pairs(table: pd.DataFrame, languages: int) -> Check:
    found = [
        *rules.rows(languages * (languages - 1)),
        *rules.filled("source", "target"),
        *rules.unique("source", "target"),
    ]
    found += [rule for column, bounds in _RANGES.items() for rule in rules.between(column, *bounds)]
    table = table.assign(
        **{f"{name}_told": table[name].isna() == (table[f"{name}_reason"] != "") for name in FEATURES}
    )
    for name in FEATURES:
        found += rules.among(f"{name}_told", [True], f"{name} has either a value or a reason")
        found += [*rules.ordered(f"{name}_low", name), *rules.ordered(name, f"{name}_high")]
    return Check("pair_features", table, found)


def languages(table: pd.DataFrame) -> Check:
    found = [*rules.rows(), *rules.unique("language"), *rules.filled("language", "tagger")]
    return Check("languages", table, [*found, *rules.between("ptr", 0, 0.5), *rules.between("vtr", 0, 0.5)])
