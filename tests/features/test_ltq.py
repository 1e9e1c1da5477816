import math

import numpy as np
import polars as pl
import pytest
from scipy import stats

from colingua.errors import InputError
from colingua.features.estimate import Estimate
from colingua.features.lexicon import build_lexicon
from colingua.features.ltq import hit_ratio, normalize_over_sources
from colingua.text.tokens import tokenize

ENGLISH = build_lexicon([], "eng")
GERMAN = build_lexicon(
    [pl.DataFrame({"eng": ["cold", "feet", "red", "wine"], "deu": ["kalt", "Füße", "rot", "Wein"]})], "deu"
)
SENTENCES = [
    ("He got cold feet.", "Er bekam kalte Füße."),  # 2 hits
    ("Cold feet again, cold feet!", "Wieder Angst, so kalt!"),  # 1 hit and 1 miss, counted once
    ("I drink red wine.", "Ich trinke Wein."),  # 1 hit and 1 miss
    ("Red tape is dull.", "Bürokratie ist öde."),  # 1 miss; the dictionary lacks "tape"
    ("They scold feet by far.", "Sie schimpfen."),  # only "by far", which the dictionary lacks
    ("More red wine.", ""),  # untranslated
]
PARALLEL = pl.DataFrame(
    {
        code: tokenize(pl.Series(texts), code)
        for code, texts in zip(("eng", "deu"), zip(*SENTENCES, strict=True), strict=True)
    }
)
EXPRESSIONS = pl.Series(
    [text.split() for text in ("cold feet", "red wine", "red tape", "by far", "red feet")]
)


def test_the_papers_ratio_on_a_worked_example():
    ratio = hit_ratio(GERMAN, ENGLISH, PARALLEL, EXPRESSIONS, discount_chance=False, min_expressions=3)
    assert ratio.value == pytest.approx((3 / 4 + 1 / 2 + 0) / 3)
    assert (ratio.low, ratio.high) == (0, 1)
    assert ratio.coverage == {
        "sentences": 5,
        "expressions": 5,
        "expressions_found": 4,
        "expressions_translated": 3,
    }


def test_chance_is_discounted_on_the_same_example():
    # Of five German sentences, two hold kalt, one Füße, one Wein, and none rot.
    chance = ((2 / 5 + 1 / 5) / 2 + (0 + 1 / 5) / 2 + 0) / 3
    ratio = hit_ratio(GERMAN, ENGLISH, PARALLEL, EXPRESSIONS, min_expressions=3)
    assert ratio.value == pytest.approx((5 / 12 - chance) / (1 - chance))


def test_a_direct_dictionary_replaces_the_lexicons():
    direct = pl.DataFrame({"deu": ["Bürokratie", "Angst"], "eng": ["tape", "feet"]})
    ratio = hit_ratio(
        GERMAN, ENGLISH, PARALLEL, EXPRESSIONS, direct=direct, discount_chance=False, min_expressions=2
    )
    assert ratio.value == pytest.approx((1 / 2 + 1) / 2)


def test_the_estimate_finds_a_planted_rate_and_nothing_in_misaligned_text(monkeypatch):
    random = np.random.default_rng(0)
    numbers = random.integers(40, size=(3000, 10))
    lexicon = build_lexicon(
        [pl.DataFrame({"eng": [f"e{n}" for n in range(40)], "deu": [f"d{n}" for n in range(40)]})], "deu"
    )
    parallel = pl.DataFrame(
        {
            "eng": [[f"e{n}" for n in row] for row in numbers],
            "deu": [["x"] + [f"d{n}" for n in set(row) if random.random() < 0.6] for row in numbers],
        }
    )
    expressions = pl.Series([[f"e{n}", f"e{(n + step) % 40}"] for n in range(40) for step in (1, 2, 3)])
    plain = hit_ratio(lexicon, ENGLISH, parallel, expressions, discount_chance=False)
    assert plain.low < 0.6 < plain.high < plain.low + 0.05
    misaligned = [parallel.with_columns(pl.col("deu").shift(lines)) for lines in range(1, 9)]
    assert "misaligned" in hit_ratio(lexicon, ENGLISH, misaligned[0], expressions).reason
    monkeypatch.setattr("colingua.features.ltq._MIN_ABOVE_CHANCE", -1)
    assert hit_ratio(lexicon, ENGLISH, misaligned[0], expressions, discount_chance=False).low > 0.1
    discounted = [hit_ratio(lexicon, ENGLISH, text, expressions).value for text in misaligned]
    assert np.mean(discounted) == pytest.approx(0, abs=0.007)


@pytest.mark.parametrize(
    ("source", "parallel", "expressions", "reason"),
    [
        (GERMAN, PARALLEL, EXPRESSIONS, "4 of 5 expressions occur in the parallel text, and 3 of"),
        (GERMAN, PARALLEL.clear(), EXPRESSIONS, "0 of 5"),
        (GERMAN, PARALLEL, EXPRESSIONS.clear(), "0 of 0"),
        (build_lexicon([], "deu"), PARALLEL, EXPRESSIONS, "and 0 of those"),
    ],
)
def test_too_little_data_gives_a_reason(source, parallel, expressions, reason):
    ratio = hit_ratio(source, ENGLISH, parallel, expressions)
    assert math.isnan(ratio.value)
    assert reason in ratio.reason


def test_a_missing_language_is_named():
    with pytest.raises(InputError, match="no column for deu"):
        hit_ratio(GERMAN, ENGLISH, PARALLEL.drop("deu"), EXPRESSIONS)


def test_z_scores_are_taken_within_each_target():
    values = {"deu": 0.2, "fra": 0.3, "nld": 0.7}
    raw = {(source, "eng"): Estimate(value, value - 0.1, value + 0.2) for source, value in values.items()}
    raw |= {("tam", "eng"): Estimate(reason="no data"), ("eng", "deu"): Estimate(0.9, 0.8, 1.0)}
    raw |= {(source, "tam"): Estimate(0.1, 0.0, 0.2) for source in values}
    scores = normalize_over_sources(raw)
    expected = stats.zscore(list(values.values()), ddof=1)
    assert [scores[source, "eng"].value for source in values] == pytest.approx(expected)
    deviation = math.sqrt(0.07)
    assert (scores["deu", "eng"].low, scores["deu", "eng"].high) == pytest.approx((-0.3 / deviation, 0))
    assert scores["tam", "eng"].reason == "no data"
    assert "needs 3 sources" in scores["eng", "deu"].reason
    assert "same hit ratio" in scores["deu", "tam"].reason
