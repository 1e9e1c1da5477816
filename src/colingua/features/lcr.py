"""Language context-level ratio (Sun et al. 2021, section 2): how often pronouns and verbs are spelt out."""

from collections.abc import Iterable
from math import exp, hypot, log
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import stdtrit

from colingua.features.estimate import CONFIDENCE, Estimate
from colingua.text.normalize import SUFFIX_MARK
from colingua.text.tagging.tagger import TaggedToken, Tagger

MIN_SENTENCES = 100
MIN_SENTENCES_WITH_TAG = 20
_STEP = 1_000  # sentences tagged between two looks at the interval


class ContextLevel(NamedTuple):
    ptr: Estimate  # pronouns per token
    vtr: Estimate  # verbs per token


class ContextRatio(NamedTuple):
    lcr_pron: Estimate
    lcr_verb: Estimate


def context_level(
    corpus: Iterable[pl.Series],
    tagger: Tagger,
    *,
    precision: float = 0.02,
    max_sentences: int = 100_000,
    seed: int = 0,
) -> ContextLevel:
    """Tag sentences in random order, until both intervals are within `precision` times their value."""
    sample = _random_sample(corpus, max_sentences, seed)
    counts = np.empty((0, 3), dtype=np.int64)
    level = _level(counts)
    for start in range(0, len(sample), _STEP):
        tagged = tagger.tag(sample.slice(start, _STEP))
        counts = np.vstack([counts, [_count(tokens) for tokens in tagged]])
        level = _level(counts)
        if all(ratio.high <= ratio.value * (1 + precision) for ratio in level):  # false for a missing one
            break
    return level


def context_ratio(source: ContextLevel, target: ContextLevel) -> ContextRatio:
    """The target's ptr and vtr over the source's."""
    return ContextRatio(_quotient(source.ptr, target.ptr), _quotient(source.vtr, target.vtr))


def _random_sample(corpus: Iterable[pl.Series], size: int, seed: int) -> pl.Series:
    """The sentences that draw the lowest numbers, in that order, however the corpus is cut into batches."""
    random = np.random.default_rng(seed)
    kept = pl.DataFrame(schema={"sentence": pl.String, "draw": pl.Float64})
    cutoff = 1.0
    for batch in corpus:
        draws = random.random(len(batch))
        # Copied through Python, since a Polars slice would keep the whole batch in memory.
        chosen = {"sentence": batch.filter(draws < cutoff).to_list(), "draw": draws[draws < cutoff]}
        kept.vstack(pl.DataFrame(chosen, kept.schema), in_place=True)
        if len(kept) > 2 * size:
            kept = kept.sort("draw").head(size)
            cutoff = kept["draw"][-1]
    return kept.sort("draw")["sentence"].head(size)


def _count(tokens: list[TaggedToken]) -> tuple[int, int, int]:
    tags = [tag for token in tokens for tag in _free_words(token)]
    return len(tags), tags.count("PRON"), tags.count("VERB")


def _free_words(token: TaggedToken) -> tuple[str, ...]:
    """Pronoun suffixes are left out: treebanks make them words in Arabic, but inflection in Turkish."""
    if token.text.startswith(SUFFIX_MARK):
        return ()
    hosts = [place for place, tag in enumerate(token.tags) if tag != "CCONJ"]
    return tuple(tag for place, tag in enumerate(token.tags) if tag != "PRON" or place == hosts[0])


def _level(counts: np.ndarray) -> ContextLevel:
    tokens, pronouns, verbs = counts[counts[:, 0] > 0].T
    return ContextLevel(_share(pronouns, tokens, "pronoun"), _share(verbs, tokens, "verb"))


def _share(hits: np.ndarray, tokens: np.ndarray, name: str) -> Estimate:
    """The ratio estimator with sentences as clusters, and a delta-method interval for its logarithm."""
    sentences, with_tag = len(tokens), np.count_nonzero(hits)
    coverage = {"sentences": sentences, "tokens": int(tokens.sum())}
    if sentences < MIN_SENTENCES:
        return Estimate(coverage=coverage, reason=f"{sentences} sentences, and {MIN_SENTENCES} are needed")
    if with_tag < MIN_SENTENCES_WITH_TAG:
        reason = f"{with_tag} sentences with a {name}, and {MIN_SENTENCES_WITH_TAG} are needed"
        return Estimate(coverage=coverage, reason=reason)
    value = float(hits.sum() / tokens.sum())
    relative_error = np.std(hits - value * tokens, ddof=1) * np.sqrt(sentences) / hits.sum()
    return _within(value, stdtrit(sentences - 1, (1 + CONFIDENCE) / 2) * relative_error, coverage)


def _quotient(source: Estimate, target: Estimate) -> Estimate:
    sides = {"source": source, "target": target}
    coverage = {f"{side}_{unit}": n for side, ratio in sides.items() for unit, n in ratio.coverage.items()}
    if reasons := [f"{side}: {ratio.reason}" for side, ratio in sides.items() if ratio.reason]:
        return Estimate(coverage=coverage, reason="; ".join(reasons))
    margin = hypot(log(source.high / source.value), log(target.high / target.value))
    return _within(target.value / source.value, margin, coverage)


def _within(value: float, log_margin: float, coverage: dict[str, int]) -> Estimate:
    return Estimate(value, value * exp(-log_margin), value * exp(log_margin), coverage)
