"""LCR, LTQ and ESD for every pair of prepared languages. A pair's raw values are computed only once."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, permutations
from pathlib import Path

import pandas as pd
import polars as pl
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from colingua.corpora.digests import repr_digest
from colingua.features.esd import emotion_distance
from colingua.features.estimate import Estimate
from colingua.features.lcr import ContextLevel, context_ratio
from colingua.features.ltq import hit_ratio, normalize_over_sources
from colingua.features.per_language.prepared import Prepared
from colingua.features.per_language.results import PairResult
from colingua.features.per_language.settings import EsdSettings, LtqSettings

FEATURES = ["lcr_pron", "lcr_verb", "ltq", "esd"]


def pair_table(
    languages: Sequence[Prepared], ltq: LtqSettings, esd: EsdSettings, store: Path
) -> pd.DataFrame:
    """The four features, then each one's interval, reason for being missing, and coverage."""
    languages = sorted(languages, key=lambda one: one.language)
    jobs: dict[tuple[str, str, str], tuple[object, Callable[[], PairResult]]] = {}
    for one, other in permutations(languages, 2):
        key = (one.words_digest, other.words_digest, ltq)
        jobs["ltq", one.language, other.language] = key, partial(raw_ltq, one, other, ltq)
    for one, other in combinations(languages, 2):  # it is the same in both directions
        digests = [(side.words_digest, side.vectors_digest) for side in (one, other)]
        jobs["esd", one.language, other.language] = (digests, esd), partial(_esd, one, other, esd)
    # One thread a pair: these matrices are too small to share out, and sums then keep their order.
    with threadpool_limits(1):
        done = Parallel(n_jobs=-1, prefer="threads", return_as="generator")(
            delayed(_once)(store, *job) for job in jobs.values()
        )
        results = dict(
            zip(jobs, tqdm(done, total=len(jobs), unit="value", leave=False, delay=2), strict=True)
        )

    z_scores = normalize_over_sources(
        {key[1:]: found.estimate for key, found in results.items() if key[0] == "ltq"}
    )
    rows = []
    for target, source in permutations(languages, 2):
        pair = source.language, target.language
        levels = (ContextLevel(side.context.ptr, side.context.vtr) for side in (source, target))
        emotion = results["esd", min(pair), max(pair)]
        row: dict[str, object] = {"source": pair[0], "target": pair[1]}
        for name, estimate in zip(
            FEATURES, [*context_ratio(*levels), z_scores[pair], emotion.estimate], strict=True
        ):
            row |= estimate.columns(name)
        raw = results["ltq", *pair].estimate.value
        rows.append(
            row | {"ltq_raw": raw, "esd_precision": emotion.precision, "esd_baseline": emotion.baseline}
        )
    table = pd.DataFrame(rows)
    first = ["source", "target", *FEATURES]
    return table[[*first, *table.columns.drop(first)]]


def language_table(languages: Sequence[Prepared]) -> pd.DataFrame:
    rows = []
    for one in sorted(languages, key=lambda one: one.language):
        context, expressions = one.context, one.expressions()
        rows.append(
            {"language": one.language, "tagger": context.tagger}
            | {f"tagger_{name}": value for name, value in context.accuracy.items()}
            | context.ptr.columns("ptr")
            | context.vtr.columns("vtr")
            | {
                "expressions": 0 if expressions is None else len(expressions),
                "lexicon": one.lexicon.entries.height,
            }
        )
    return pd.DataFrame(rows)


def raw_ltq(
    source: Prepared, target: Prepared, settings: LtqSettings, kind: str = "expressions"
) -> PairResult:
    texts, expressions = sorted(source.parallel.keys() & target.parallel.keys()), target.expressions(kind)
    if expressions is None or not texts:
        reason = f"{target.language} needs two corpora" if texts else "no parallel text has both languages"
        return PairResult(estimate=Estimate(reason=reason))
    ratio = hit_ratio(
        source.lexicon,
        target.lexicon,
        pl.concat(pl.DataFrame([source.parallel[name], target.parallel[name]]) for name in texts),
        expressions,
        direct=source.direct_dictionary(target),
        induce=settings.induce,
        translations=settings.translations,
        discount_chance=settings.discount_chance,
    )
    return PairResult(estimate=ratio)


def _esd(one: Prepared, other: Prepared, settings: EsdSettings) -> PairResult:
    if one.space is None or other.space is None:
        lacking = " and ".join(side.language for side in (one, other) if side.space is None)
        return PairResult(estimate=Estimate(reason=f"no vectors for {lacking}, and no encoder"))
    found = emotion_distance(
        one.space, other.space, direct=one.direct_dictionary(other), refinements=settings.refinements
    )
    return PairResult(**found._asdict())


def _once(store: Path, key: object, compute: Callable[[], PairResult]) -> PairResult:
    path = store / f"{repr_digest(key)[:32]}.json"
    if not path.exists():
        compute().write(path)
    return PairResult.read(path)
