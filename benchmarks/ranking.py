"""URIEL distances against urielplus, and LambdaRank's folds against the loop that LangRank's authors run.

`python benchmarks/ranking.py` instead times `colingua evaluate` on a table of 100×800.
"""

import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import lightgbm
import numpy as np
import pandas as pd
from timing import Comparison, best_of, compare
from urielplus.urielplus import URIELPlus
from watch import cost_of

from colingua.features.distances import uriel_distances
from colingua.languages import catalogue, uriel
from colingua.languages.codes import all_codes
from colingua.ranking.cross_validation import cross_validate
from colingua.ranking.folds import split
from colingua.ranking.pair_table import feature_columns
from colingua.ranking.rankers import Training

_SIXTEEN = (
    "ara deu eng fas fin fra hin hun jpn kor pol rus spa tur vie zho"  # urielplus needs all six attested
)
_DISTANCES = ["genetic", "syntactic", "featural", "phonological", "inventory", "geographic"]


def comparisons() -> Iterator[Comparison]:
    seconds, baseline_seconds = best_of(_our_distances, 3), best_of(_their_distances, 1)
    yield Comparison(
        "six URIEL distances, 16 languages",
        "urielplus.URIELPlus().new_distance",
        baseline_seconds / seconds,
        seconds,
        baseline_seconds,
        "both sides load their data",
    )
    for languages, features in [(16, 17), (30, 17), (16, 512)]:
        pairs = _random_table(languages, features)
        np.testing.assert_allclose(_ours(pairs), _theirs(pairs), atol=1e-9)
        yield compare(
            f"cross-validation, {languages} languages, {features} features",
            "lightgbm.LGBMRanker.fit for each held-out language, on all cores",
            partial(_ours, pairs),
            partial(_theirs, pairs),
            repeats=1 if features > 100 else 3,
        )


def _our_distances() -> None:
    for loaded in (uriel._load, catalogue._load):
        loaded.cache_clear()
    uriel_distances(_SIXTEEN.split(), _SIXTEEN.split())


def _their_distances() -> None:
    logging.disable(logging.INFO)
    URIELPlus().new_distance(_DISTANCES, _SIXTEEN.split())


def _random_table(languages: int, features: int) -> pd.DataFrame:
    codes, random = sorted(all_codes())[:languages], np.random.default_rng(0)
    pairs = pd.DataFrame([(s, t) for t in codes for s in codes if s != t], columns=["source", "target"])
    values = pd.DataFrame(random.normal(size=(len(pairs), features))).add_prefix("feature_")
    return pairs.assign(score=values["feature_0"] + random.normal(size=len(pairs))).join(values)


def _ours(pairs: pd.DataFrame) -> np.ndarray:
    features = feature_columns(pairs)
    held_out = cross_validate(split(pairs), lambda _, train: Training(train, features).fit(["lambdarank"]))
    return held_out.predictions["prediction"].to_numpy()


def _theirs(pairs: pd.DataFrame) -> np.ndarray:
    features, predictions = feature_columns(pairs), []
    for language, test in pairs.groupby("target"):
        train = pairs[(pairs["source"] != language) & (pairs["target"] != language)]
        scores = train.groupby("target")["score"]
        ranker = lightgbm.LGBMRanker(num_leaves=16, min_child_samples=5, verbosity=-1)
        ranker.fit(train[features], scores.rank() - 1, group=scores.size())
        predictions.append(ranker.predict(test[features]))
    return np.concatenate(predictions)


def _time_evaluate(sources: int, targets: int) -> None:
    random = np.random.default_rng(0)
    placed = [code for code in sorted(all_codes()) if catalogue.entry(code).families]
    # As tags, since a bare `all` or `max` would be taken for a summary.
    codes = [f"{code}-001" for code in random.choice(placed, targets, replace=False)]
    scores = random.normal(50, 5, (sources, 1)) + random.normal(0, 5, (sources, targets))
    with TemporaryDirectory() as folder:
        pd.DataFrame(scores, codes[:sources], codes).round(2).to_csv(Path(folder, "scores.csv"))
        print(cost_of("colingua", "evaluate", Path(folder, "scores.csv")))


if __name__ == "__main__":
    _time_evaluate(100, 800)
