"""The figure by which a choice is made inside the training rows."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from colingua.metrics.ndcg import ndcg
from colingua.ranking.scorers import Scorer


def inner_ndcg(folds: Iterable[tuple[Scorer, pd.DataFrame]], top: int = 3) -> float:
    """Mean NDCG on 0–100 over the targets of inner folds, each a fitted ranker and its test rows."""
    values = []
    for scorer, test in folds:
        scores, predicted = test["score"].to_numpy(), scorer.predict(test)
        targets = test.groupby("target").indices.values()
        values += [ndcg(scores[at], predicted[at], top) for at in targets if np.ptp(scores[at])]
    return 100 * float(np.mean(values)) if values else 0.0
