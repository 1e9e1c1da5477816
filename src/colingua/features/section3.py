"""The analyses in section 3 of Sun et al. (2021), as tables."""

from collections.abc import Mapping, Sequence

import pandas as pd
import polars as pl
from scipy import stats

from colingua.features import analyses
from colingua.features.estimate import CONFIDENCE, Estimate
from colingua.features.pair_values import FEATURES, raw_ltq
from colingua.features.per_language.prepared import Prepared
from colingua.features.per_language.settings import LtqSettings
from colingua.features.typology import uriel_features

_PAIR = ["source", "target"]
NETWORKS = {"esd": "esd", "syntactic": "uriel_syntactic"}


def networks(pairs: pd.DataFrame, areas: Mapping[str, str]) -> pd.DataFrame:
    table = _with_uriel(pairs)
    edges = {
        name: analyses.neighbour_network(table, column, areas).to_pandas()
        for name, column in NETWORKS.items()
    }
    return pd.concat(edges, names=["network"]).reset_index("network").reset_index(drop=True)


def within_area(edges: pd.DataFrame) -> dict[str, Estimate]:
    return {
        f"within_area.{name}": _share(int(own["within_area"].sum()), len(own))
        for name, own in edges.groupby("network")
    }


def against_geography(pairs: pd.DataFrame) -> dict[str, Estimate]:
    table = _with_uriel(pairs)
    return {
        f"geography.{name}": analyses.pair_correlation(table, name, "uriel_geographic") for name in FEATURES
    }


def against_published(
    pairs: pd.DataFrame,
    languages: pd.DataFrame,
    published_pairs: pd.DataFrame,
    published_ratios: pd.DataFrame,
) -> dict[str, Estimate]:
    """Spearman's correlation over languages for ptr and vtr, and Pearson's over pairs for LTQ and ESD."""
    ratios = languages.join(published_ratios.add_suffix("_published"), on="language")
    both = pl.from_pandas(
        pairs[_PAIR + FEATURES].merge(published_pairs, on=_PAIR, suffixes=("", "_published"))
    )
    found = {name: _spearman(ratios[[name, f"{name}_published"]].dropna()) for name in ("ptr", "vtr")}
    found |= {name: analyses.pair_correlation(both, name, f"{name}_published") for name in ("ltq", "esd")}
    return {f"agreement.{name}": estimate for name, estimate in found.items()}


def against_idioms(
    pairs: pd.DataFrame, languages: Sequence[Prepared], settings: LtqSettings
) -> dict[str, Estimate]:
    found = {}
    for target in languages:
        gold, extracted = target.expressions("idioms"), target.expressions()
        if gold is None or extracted is None:
            continue
        for words, expressions, in_gold, _ in analyses.idiom_overlap(extracted, gold).rows():
            found[f"in_idioms.{target.language}.{words}-grams"] = _share(in_gold, expressions)
        ratios = {
            one.language: raw_ltq(one, target, settings, "idioms").estimate
            for one in languages
            if one is not target
        }
        own = pairs.loc[pairs["target"] == target.language, [*_PAIR, "ltq"]]
        own = own.assign(gold=own["source"].map({code: ratio.value for code, ratio in ratios.items()}))
        agreement = analyses.correlation_by_target(pl.from_pandas(own), "ltq", "gold")[target.language]
        if all(ratio.reason for ratio in ratios.values()):
            agreement = next(iter(ratios.values()))  # its reason is the cause
        found[f"ltq_from_idioms.{target.language}"] = agreement
    return found


def emotion_neighbours(languages: Sequence[Prepared]) -> pd.DataFrame:
    tables = [analyses.emotion_neighbours(one.space).to_pandas() for one in languages if one.space]
    return (
        pd.concat(tables)
        if tables
        else pd.DataFrame(columns=["language", "concept", "rank", "neighbour", "cosine"])
    )


def figure_table(found: Mapping[str, Estimate]) -> pd.DataFrame:
    figures = pd.DataFrame([{"figure": name} | estimate.columns("value") for name, estimate in found.items()])
    return figures[["figure", "value", "value_low", "value_high", "value_reason"]]


def _with_uriel(pairs: pd.DataFrame) -> pl.DataFrame:
    return pl.from_pandas(pairs[_PAIR + FEATURES].join(uriel_features(pairs)))


def _share(hits: int, total: int) -> Estimate:
    low, high = stats.binomtest(hits, total).proportion_ci(CONFIDENCE, "wilson")
    return Estimate(hits / total, low, high, {"items": total})


def _spearman(columns: pd.DataFrame) -> Estimate:
    if len(columns) < analyses.MIN_LANGUAGES:
        return Estimate(
            reason=f"{len(columns)} languages have both values; {analyses.MIN_LANGUAGES} are needed"
        )
    result = stats.pearsonr(*columns.rank().to_numpy().T)
    low, high = result.confidence_interval(CONFIDENCE)
    return Estimate(result.statistic, low, high, {"languages": len(columns)})
