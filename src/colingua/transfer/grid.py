"""The tables of a measured grid."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from colingua.features.lexical import lexical_features, vocabulary_of
from colingua.features.size import size_features
from colingua.transfer.digests import digest_of
from colingua.transfer.history import read_history
from colingua.transfer.splits import SPLITS

COLLAPSED_SHARE = 0.99


def with_features(cells: pd.DataFrame, splits: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Add the LangRank features of the training texts, or of the test texts where a language has none."""
    vocabularies = {}
    for code, table in splits.items():
        split = "train" if (table["split"] == "train").any() else "test"
        vocabularies[code] = vocabulary_of(table.loc[table["split"] == split, "text"])
    sizes = {code: words.examples for code, words in vocabularies.items()}
    features = [size_features(cells, sizes), lexical_features(cells, vocabularies)]
    return pd.concat([cells.drop(columns="file"), *features], axis=1)


def language_table(
    cells: pd.DataFrame,
    splits: Mapping[str, pd.DataFrame],
    kinds: Mapping[str, str],
    sources: Mapping[str, Path],
) -> pd.DataFrame:
    """Each language's data and, for a source, its training and its score on its own test set."""
    own, rows = cells[cells["source"] == cells["target"]].set_index("source"), []
    for code, table in splits.items():
        row: dict[str, object] = {"language": code, "kind": kinds[code]} | {
            name: int((table["split"] == name).sum()) for name in SPLITS
        }
        if code in sources:
            history = read_history(sources[code])
            row |= {
                "hardware": history.hardware,
                "epochs": len(history.epochs),
                "dev_score": history.best_dev_score,
                "data": digest_of(table[table["split"] != "test"].reindex(columns=["text", "label"])),
                **own.loc[code, ["score", "score_low", "score_high", "score_top_share"]],
            }
        rows.append(row)
    return pd.DataFrame(rows)


def epoch_table(sources: Mapping[str, Path]) -> pd.DataFrame:
    return pd.DataFrame(
        {"source": code, "epoch": number, **epoch.model_dump()}
        for code, folder in sources.items()
        for number, epoch in enumerate(read_history(folder).epochs, 1)
    )
