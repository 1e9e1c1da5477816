"""Result tables as people read them."""

import pandas as pd

MISSING = "–"
_HEADINGS = {"map": "MAP", "ndcg": "NDCG", "regret": "regret"}


def readable(summary: pd.DataFrame) -> pd.DataFrame:
    """Text cells: each measure with its interval, and the paired test of MAP against the parent."""
    table = summary[["features", "ranker"]].copy()
    for measure, heading in _HEADINGS.items():
        table[heading] = with_interval(summary, measure)
    by_ranker = summary["parent_features"].isin(["none"]) | (
        summary["parent_features"] == summary["features"]
    )
    table["against"] = summary["parent_ranker"].where(by_ranker, summary["parent_features"])
    table["ΔMAP"] = summary["map_vs_parent"].map("{:+.1f}".format)
    table["p"] = summary["map_vs_parent_p"].map(lambda p: "<0.001" if p < 0.001 else f"{p:.3f}")
    table["W/T/L"] = summary[["wins", "ties", "losses"]].astype(str).agg("/".join, axis=1)
    is_root = (summary["parent_ranker"] == summary["ranker"]) & by_ranker
    table.loc[is_root, ["against", "ΔMAP", "p", "W/T/L"]] = ""
    return table


def with_interval(table: pd.DataFrame, column: str, sign: str = "", digits: int | None = None) -> list[str]:
    digits = digits or (1 if table[column].abs().max() >= 1 else 3)  # scores on 0–1 need more digits
    return [
        MISSING if pd.isna(value) else f"{value:{sign}.{digits}f} [{low:.{digits}f}, {high:.{digits}f}]"
        for value, low, high in table[[column, f"{column}_low", f"{column}_high"]].to_numpy()
    ]


def readable_languages(languages: pd.DataFrame) -> pd.DataFrame:
    table = languages[["language", "tagger"]].copy()
    accuracy = languages.reindex(columns=["tagger_accuracy"])["tagger_accuracy"]
    table["held-out accuracy"] = accuracy.map("{:.1%}".format, na_action="ignore").fillna(MISSING)
    for ratio in ("ptr", "vtr"):
        table[ratio] = with_interval(languages, ratio, digits=3)
    return table.assign(expressions=languages["expressions"], **{"dictionary pairs": languages["lexicon"]})


def readable_features(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs[["source", "target"]].assign(
        **{name: with_interval(pairs, name, digits=2) for name in _features(pairs)}
    )


def readable_sets(languages: pd.DataFrame) -> pd.DataFrame:
    table = languages[["language", "kind", "train", "dev", "test"]].fillna("")
    return table.assign(**{"own score": with_interval(languages, "score", digits=1)})


def score_matrix(scores: pd.DataFrame) -> pd.DataFrame:
    return scores.pivot(index="source", columns="target", values="score")


def missing_values(pairs: pd.DataFrame) -> list[str]:
    return [
        f"{name} is missing for {count} pairs: {reason}."
        for name in _features(pairs)
        for reason, count in pairs.loc[pairs[name].isna(), f"{name}_reason"].value_counts().items()
    ]


def _features(pairs: pd.DataFrame) -> list[str]:
    return [name for name in pairs if f"{name}_reason" in pairs]
