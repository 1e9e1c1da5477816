"""One community's rows of the tables in results/cluster."""

import json
from pathlib import Path

import pandas as pd

from colingua.perspectives.examples import KEPT, SETTINGS, SPLITS, examples
from colingua.perspectives.in_domain import in_domain
from colingua.perspectives.probe import pattern_bias
from colingua.pipeline.cluster_in_use import methods_in_use, models_in_use
from colingua.pipeline.cluster_layout import ClusterLayout
from colingua.pipeline.frames import read_csv, read_table
from colingua.pipeline.params import own, project_root
from colingua.transfer.digests import digest_of
from colingua.transfer.history import read_history

_VERDICTS = [KEPT, "lost_meaning", "undid_flip", "repeated"]


def community_tables(language: str) -> dict[str, pd.DataFrame]:
    layout = ClusterLayout(language)
    pairs = {method: read_table(layout.pairs(method)) for method in methods_in_use(layout)}
    tested = read_table(layout / "tested.parquet").set_index("text")
    scores = {model: rows["score"] for model, rows in tested.groupby(["method", "setting"])}
    cases = [
        (method, setting) for method in pairs for setting in (["none"] if method == "none" else SETTINGS)
    ]
    rows = {
        "yield": [
            json.loads((layout / "yield.json").read_bytes())
            | _sizes(pairs["none"])
            | _audit(pairs["none"], language)
        ],
        "filter": [
            {"method": method} | _verdicts(table) for method, table in pairs.items() if method != "none"
        ],
        "models": [
            _model(method, setting, pairs[method], folder)
            for (method, setting), folder in models_in_use(layout).items()
        ],
        "in_domain": [
            {"method": method, "trained_on": trained, "tested_on": test}
            | {"examples": len(examples(pairs["none" if trained == "none" else method], trained, "train"))}
            | in_domain(
                examples(pairs[method], test, "test"),
                scores["none" if trained == "none" else method, trained],
            )
            for method, trained in cases
            for same, test in cases
            if same == method
        ],
        "probe": [
            {"method": method, "setting": setting} | pattern_bias(examples(pairs[method], setting), language)
            for method, setting in cases
        ],
    }
    tables = {name: pd.DataFrame(found) for name, found in rows.items() if found}
    if language in own("cluster_sweeps", dict[str, object]):
        tables["trials"] = read_table(layout / "sweep/trials.parquet")
    return tables


def _sizes(pairs: pd.DataFrame) -> dict[str, int]:
    return {"articles": pairs["article"].nunique()} | {
        split: int((pairs["split"] == split).sum()) for split in SPLITS
    }


def _audit(pairs: pd.DataFrame, language: str) -> dict[str, int]:
    """Labels name a pair by its sentence's key and its antonym, so those of other pairs don't count."""
    labels = read_csv(project_root() / "data/audit/negatives.csv", text=["key", "antonym"])
    found = labels[labels["language"] == language].merge(pairs, on=["key", "antonym"])
    return {"audited": len(found)} | {name: int(found[name].sum()) for name in ("contradicts", "grammatical")}


def _verdicts(pairs: pd.DataFrame) -> dict[str, int]:
    kept = pairs[pairs["verdict"] == KEPT]
    unchanged = sum(int((kept[side] == kept[f"new_{side}"]).sum()) for side in ("positive", "negative"))
    counts = pairs["verdict"].value_counts().reindex(_VERDICTS, fill_value=0).to_dict()
    return {"pairs": len(pairs), **counts, "unchanged_sentences": unchanged}


def _model(method: str, setting: str, pairs: pd.DataFrame, folder: Path) -> dict[str, object]:
    history, train = read_history(folder), examples(pairs, setting, "train")
    return {
        "method": method,
        "setting": setting,
        "examples": len(train),
        "epochs": len(history.epochs),
        "dev_f1": history.best_dev_score,
        "hardware": history.hardware,
        "data": digest_of(train),
    }
