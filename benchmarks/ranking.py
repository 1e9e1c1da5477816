"""Leave-one-language-out LambdaRank, against the loop that LangRank's authors run."""

from collections.abc import Iterator
from functools import partial

import lightgbm
import numpy as np
import pandas as pd
from timing import Comparison, compare

from colingua.languages.codes import all_codes
from colingua.ranking.cross_validation import cross_validate
from colingua.ranking.folds import split
from colingua.ranking.pair_table import feature_columns
from colingua.ranking.rankers import Training


def comparisons() -> Iterator[Comparison]:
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
