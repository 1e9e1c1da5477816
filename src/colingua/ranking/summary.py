"""From held-out predictions to a table of measures, with intervals and paired tests."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from colingua.metrics.average_precision import average_precision
from colingua.metrics.ndcg import ndcg
from colingua.metrics.regret import regret
from colingua.metrics.significance import mean_intervals, paired_p_values

RUN = ["features", "ranker"]
MEASURES = ["map", "ndcg", "regret"]
NO_FEATURES = "none"
Run = tuple[str, str]
PRIOR: Run = (NO_FEATURES, "prior")
RANDOM: Run = (NO_FEATURES, "random")


def measure_targets(predictions: pd.DataFrame, pairs: pd.DataFrame, top: int = 3) -> pd.DataFrame:
    """One row per run and target. MAP and NDCG are on 0–100, regret in the units of the score."""
    joined = predictions.merge(pairs[["source", "target", "score"]], on=["source", "target"])
    scores, predicted = joined["score"].to_numpy(), joined["prediction"].to_numpy()
    rows = [
        (
            *key,
            100 * average_precision(scores[at], predicted[at], top),
            100 * ndcg(scores[at], predicted[at], top),
            regret(scores[at], predicted[at]),
        )
        for key, at in joined.groupby([*RUN, "target"], sort=False).indices.items()
    ]
    return pd.DataFrame(rows, columns=[*RUN, "target", *MEASURES])


def parents_of(per_target: pd.DataFrame, parent_sets: Mapping[str, str | None]) -> dict[Run, Run]:
    """What each run is tested against.

    A baseline: chance. LambdaRank: itself on the parent feature set. Any other ranker: LambdaRank on
    the same features. Where that run does not exist, the prior.
    """
    runs = list(dict.fromkeys(zip(per_target["features"], per_target["ranker"], strict=True)))

    def parent(features: str, ranker: str) -> Run:
        if features == NO_FEATURES:
            return RANDOM
        wanted = (
            (parent_sets.get(features) or "", ranker) if ranker == "lambdarank" else (features, "lambdarank")
        )
        return wanted if wanted in runs else PRIOR

    return {run: parent(*run) for run in runs}


def summarize(
    per_target: pd.DataFrame, parents: Mapping[Run, Run], resamples: int, seed: int
) -> pd.DataFrame:
    """One row per key of `parents`: its means, and its differences from its parent and from the prior."""
    runs = list(parents)
    wide = per_target.pivot(index=RUN, columns="target", values=MEASURES)

    def samples(of: list[Run]) -> np.ndarray:
        return wide.loc[of].to_numpy().reshape(len(of), len(MEASURES), -1)

    own = samples(runs)
    changes = np.stack([own - samples(list(parents.values())), own - samples([PRIOR] * len(runs))]).round(9)
    values = np.concatenate([own[None], changes])
    means, (lows, highs) = values.mean(axis=-1), mean_intervals(values, resamples, seed)
    p_values = paired_p_values(changes, resamples, seed)

    columns = dict(zip(MEASURES, means[0].T, strict=True))
    for kind, suffix in enumerate(["", "_vs_parent", "_vs_prior"]):
        for at, measure in enumerate(MEASURES):
            name = measure + suffix
            columns[name] = means[kind, :, at]
            columns |= {f"{name}_low": lows[kind, :, at], f"{name}_high": highs[kind, :, at]}
            if suffix:
                columns[f"{name}_p"] = p_values[kind - 1, :, at]
    outcomes = np.sign(changes[0, :, MEASURES.index("map")])
    columns |= {
        name: (outcomes == sign).sum(axis=1) for name, sign in [("wins", 1), ("ties", 0), ("losses", -1)]
    }
    lineage = pd.DataFrame(parents.values(), columns=["parent_features", "parent_ranker"])
    return pd.concat([pd.DataFrame(runs, columns=RUN), pd.DataFrame(columns), lineage], axis=1)
