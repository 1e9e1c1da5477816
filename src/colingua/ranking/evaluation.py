"""`colingua.evaluate`: how well each ranker picks sources for languages that it has not seen."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from colingua.corpora.pair_tables import Table, TableFormat, origin_of, read_pair_table
from colingua.errors import InputError, file_errors_as_input_errors
from colingua.features.pairs import index_languages
from colingua.features.task_text import task_text_features
from colingua.features.typology import uriel_features
from colingua.ranking.cross_validation import cross_validate
from colingua.ranking.folds import split
from colingua.ranking.pair_table import add_features, columns_named, feature_columns, rankable, with_columns
from colingua.ranking.rankers import Training, baselines_for
from colingua.ranking.signature import signature
from colingua.ranking.summary import NO_FEATURES, RUN, measure_targets, parents_of, summarize

ALL = "all"
_TOP, _RESAMPLES = 3, 2000
_ROW_BUDGET = 1_000_000  # training rows over all folds, past which targets are held out in groups
_MIN_FOLDS = 10


@dataclass(frozen=True)
class Evaluation:
    summary: pd.DataFrame
    per_target: pd.DataFrame
    predictions: pd.DataFrame
    features: list[str]
    notes: list[str]
    signature: str

    def to_dict(self) -> dict[str, Any]:
        ablated = ~self.summary["features"].isin([ALL, NO_FEATURES])
        return {
            "rankers": self.summary[~ablated].set_index("ranker").to_dict("index"),
            "ablations": self.summary[ablated].set_index("features").to_dict("index"),
            "targets": sorted(self.per_target["target"].unique()),
            "features": self.features,
            "notes": self.notes,
            "signature": self.signature,
        }


@file_errors_as_input_errors()
def evaluate(
    scores: Table,
    *,
    features: Table | None = None,
    texts: str | Path | None = None,
    lower_is_better: bool = False,
    ablate: bool = False,
    folds: int | None = None,
    seed: int = 0,
    sheet: str | None = None,
    last_row: int | None = None,
    encoding: str = "utf-8",
    decimal: str | None = None,
) -> Evaluation:
    """Cross-validate every ranker on a table of transfer scores, holding out one language at a time.

    `scores` is a file or data frame of `source,target,score` rows, whose other numeric columns are
    pair features, or a matrix with the sources as rows. `features` is a table of more pair features, and
    `texts` a folder with each language's task text. `ablate` also leaves out each feature in turn.
    """
    if (folds is not None and folds < 2) or seed < 0:
        raise InputError("folds must be at least 2, and seed at least 0.")
    table = read_pair_table(scores, TableFormat(sheet, last_row, encoding, decimal))
    pairs, notes = rankable(table, origin_of(scores))
    if lower_is_better:
        pairs["score"] *= -1
    if features is not None:
        more = read_pair_table(features, TableFormat(encoding=encoding, decimal=decimal), scored=False)
        pairs = add_features(pairs, more, origin_of(features))
    computed = [task_text_features(pairs, Path(texts), encoding=encoding)] if texts else []
    pairs = with_columns(pairs, [*computed, uriel_features(pairs)])
    if not feature_columns(pairs):
        raise InputError(
            f"{origin_of(scores)}: URIEL knows none of its pairs, and it has no features of its own."
        )

    targets = pairs["target"].nunique()
    folds = min(targets, folds or max(_MIN_FOLDS, _ROW_BUDGET // len(pairs)))
    columns = feature_columns(pairs)
    baselines = baselines_for(pairs)
    main = _predict(pairs, columns, [*baselines, "lambdarank", "default"], folds, seed)
    parts = [main.assign(features=main["ranker"].isin(baselines).map({True: NO_FEATURES, False: ALL}))]
    ablations = {f"{ALL}-{column}": [other for other in columns if other != column] for column in columns}
    for name, rest in ablations.items() if ablate and len(columns) > 1 else []:
        parts.append(_predict(pairs, rest, ["lambdarank"], folds, seed).assign(features=name))

    predictions = pd.concat(parts, ignore_index=True)[[*RUN, "source", "target", "prediction"]]
    per_target = measure_targets(predictions, pairs, _TOP)
    return Evaluation(
        summarize(per_target, parents_of(per_target, dict.fromkeys(ablations, ALL)), _RESAMPLES, seed),
        per_target,
        predictions,
        columns,
        notes + _caveats(pairs, folds),
        signature(targets=targets, folds=folds, top=_TOP, resamples=_RESAMPLES, seed=seed),
    )


def _predict(
    pairs: pd.DataFrame, features: list[str], rankers: list[str], folds: int, seed: int
) -> pd.DataFrame:
    progress = tqdm(split(pairs, folds), total=folds, unit="fold", leave=False, delay=2, disable=None)
    return cross_validate(
        progress, lambda _, train: Training(train, features, seed=seed).fit(rankers)
    ).predictions


def _caveats(pairs: pd.DataFrame, folds: int) -> list[str]:
    by_target = pairs.groupby("target")
    caveats = []
    if folds < by_target.ngroups:
        caveats.append(
            f"The {by_target.ngroups} targets were held out in {folds} groups, not one at a time. "
            "A whole group is then unknown as sources too, "
            "which handicaps `prior` where targets are sources."
        )
    if few := int((by_target.size() <= _TOP).sum()):
        caveats.append(
            f"{few} targets have at most {_TOP} sources, so any ranking has a MAP of 100 for them."
        )
    described = pairs.dropna(subset=columns_named(pairs, ["uriel"]), how="all")
    if unknown := sorted(set(index_languages(pairs)[0]) - set(index_languages(described)[0])):
        caveats.append(f"Not in URIEL, so their distances are missing: {', '.join(unknown)}.")
    if sparse := [name for name in feature_columns(pairs) if pairs[name].isna().mean() > 0.5]:
        caveats.append(f"Missing for over half of the pairs: {', '.join(sparse)}.")
    order = by_target["score"].rank()
    for name in feature_columns(pairs):
        if any(by_target[name].rank(ascending=way).equals(order) for way in (True, False)):
            caveats.append(
                f"{name} orders the sources exactly as the score does. Is it derived from the score?"
            )
    return caveats
