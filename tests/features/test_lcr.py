from math import exp, isnan, log, sqrt

import numpy as np
import polars as pl
import pytest

from colingua.features.estimate import Estimate
from colingua.features.lcr import ContextLevel, context_level, context_ratio
from colingua.text.tagging.tagger import TaggedToken, Tagger


def _read_tags(sentences):
    return [
        [TaggedToken(word, tuple(word.lstrip("ـ").split("+"))) for word in text.split()] for text in sentences
    ]


TAGGER = Tagger("spelt out", "eng", _read_tags)


def level(sentences, **options):
    return context_level([pl.Series(sentences, dtype=pl.String)], TAGGER, **options)


def test_a_worked_example():
    ptr, vtr = level(["PRON VERB"] * 50 + ["NOUN VERB ADP+DET NOUN PUNCT"] * 50)
    # 50 pronouns in 400 words. Each sentence is 0.75 off what its length predicts; t(99) is 1.9842.
    margin = 1.9842 * sqrt(100 * 0.75**2 / 99 * 100) / 50
    assert (ptr.value, vtr.value, ptr.coverage) == (0.125, 0.25, {"sentences": 100, "tokens": 400})
    assert (ptr.low, ptr.high) == pytest.approx((0.125 * exp(-margin), 0.125 * exp(margin)), rel=1e-4)


def test_pronoun_suffixes_are_not_counted():
    ptr, _ = level(["VERB+PRON NOUN ـPRON CCONJ+PRON PRON+ADP"] * 100)
    assert ptr.value == pytest.approx(2 / 6)


def test_intervals_cover_the_truth_when_pronouns_cluster():
    random = np.random.default_rng(0)
    kinds = ["PRON PRON PRON PRON VERB", "NOUN NOUN NOUN NOUN NOUN NOUN NOUN NOUN NOUN VERB"]
    truth = 0.3 * 4 / (0.3 * 5 + 0.7 * 10)
    estimates = [level(random.choice(kinds, 200, p=[0.3, 0.7]).tolist()).ptr for _ in range(300)]
    assert 0.92 <= np.mean([ptr.low <= truth <= ptr.high for ptr in estimates]) <= 0.98


def test_a_sorted_corpus_is_sampled_throughout_and_tagging_stops_early():
    corpus = pl.Series(["PRON VERB"] * 30_000 + ["NOUN VERB"] * 30_000)
    ptr, _ = whole = context_level([corpus], TAGGER, precision=0.05, max_sentences=5_000)
    assert ptr.low < 0.25 < ptr.high <= 1.05 * ptr.value
    assert ptr.coverage["sentences"] == 2_000
    batches = [corpus.slice(start, 700) for start in range(0, len(corpus), 700)]
    assert context_level(batches, TAGGER, precision=0.05, max_sentences=5_000) == whole
    assert context_level(batches, TAGGER, precision=0.05, max_sentences=5_000, seed=1) != whole


@pytest.mark.parametrize(
    ("sentences", "reason"),
    [
        ([], "0 sentences, and 100 are needed"),
        (["PRON VERB"] * 99, "99 sentences, and 100 are needed"),
        (["PRON VERB"] * 3 + ["NOUN VERB"] * 200, "3 sentences with a pronoun, and 20 are needed"),
    ],
)
def test_too_little_text_gives_a_reason(sentences, reason):
    small = level(sentences)
    pair = context_ratio(small, level(["PRON VERB"] * 100)).lcr_pron
    assert isnan(small.ptr.value) and isnan(pair.value)
    assert (small.ptr.reason, pair.reason) == (reason, f"source: {reason}")


def test_the_pair_value_is_target_over_source():
    def both(value, margin):
        return ContextLevel(
            *[Estimate(value, value / exp(margin), value * exp(margin), {"sentences": 500})] * 2
        )

    pronouns, _ = context_ratio(source=both(0.02, 0.3), target=both(0.06, 0.4))
    assert (pronouns.value, log(pronouns.high / 3), log(3 / pronouns.low)) == pytest.approx((3, 0.5, 0.5))
    assert pronouns.coverage == {"source_sentences": 500, "target_sentences": 500}
