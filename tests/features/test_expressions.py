import random
from itertools import product
from math import log2

import polars as pl
import pytest
from nltk import collocations

from colingua.features.expressions import extract_expressions, rank_ngrams
from colingua.text import ngrams

WORDS = ["".join(letters) for letters in product("bdk", "aeiou", "lmn")]
NLTK = {
    2: (collocations.BigramCollocationFinder, collocations.BigramAssocMeasures),
    3: (collocations.TrigramCollocationFinder, collocations.TrigramAssocMeasures),
}


def zipf_sentences(seed, count=600):
    draw = random.Random(seed)
    weights = [1 / rank for rank in range(1, len(WORDS) + 1)]
    return [draw.choices(WORDS, weights, k=draw.randint(1, 12)) for _ in range(count)]


def batches(sentences, size=250):
    texts = pl.Series([" ".join(words) for words in sentences])
    return [texts.slice(start, size) for start in range(0, len(texts), size)]


def nltk_scores(sentences, size, min_count):
    finder_class, measures = NLTK[size]
    finder = finder_class.from_documents(sentences)
    finder.apply_freq_filter(min_count)
    return dict(finder.score_ngrams(lambda *counts: measures.mi_like(*counts, power=3)))


@pytest.mark.parametrize("min_count", [1, 3])
@pytest.mark.parametrize("cramped", [False, True])
def test_pmi3_matches_nltk(monkeypatch, min_count, cramped):
    if cramped:  # the paths that only millions of words reach otherwise
        monkeypatch.setattr(ngrams, "_KEY_RANGE", 20_000)
        monkeypatch.setattr(ngrams, "_KEYS_AT_ONCE", 100)
    sentences = zipf_sentences(0)
    total = sum(map(len, sentences))
    expected = {
        " ".join(ngram): log2(score / total ** (3 - size))  # NLTK leaves out the constant and the logarithm
        for size in NLTK
        for ngram, score in nltk_scores(sentences, size, min_count).items()
    }
    found = rank_ngrams(batches(sentences), "eng", min_count=min_count)
    assert dict(found.select("text", "score").rows()) == pytest.approx(expected)


def test_a_worked_example():
    # Eight words: red 3 times, tape twice. log2((2/8)³ / (3/8 · 2/8)) = log2(1/6).
    found = rank_ngrams([pl.Series(["Red tape again.", "More red tape!", "Red wine."])], "eng")
    assert found.rows() == [("red tape", 2, pytest.approx(log2(1 / 6)), 1)]


def test_no_ngram_crosses_a_sentence_a_mark_or_a_number():
    found = rank_ngrams([pl.Series(["a b, c 7 d", "e b2b f"]), pl.Series(["g"])], "eng", min_count=1)
    assert found["text"].to_list() == ["a b"]


def test_the_result_is_what_the_two_lists_share_first():
    corpora = [zipf_sentences(1), zipf_sentences(2)]
    found = {tuple(words) for words in extract_expressions(*map(batches, corpora), "eng", top=40)["words"]}
    lists = [[nltk_scores(corpus, size, 2) for size in NLTK] for corpus in corpora]

    def shared(depth):
        first, second = (
            {
                ngram
                for scores in pair
                for ngram, score in scores.items()
                if score >= list(scores.values())[depth]
            }
            for pair in lists
        )
        return first & second

    depth = next(depth for depth in range(200) if len(shared(depth)) >= 40)
    assert len(found) == 40
    assert shared(depth - 1) <= found <= shared(depth)


def test_order_batching_and_depth_do_not_change_the_result():
    first, second = zipf_sentences(1), zipf_sentences(2)
    expected = extract_expressions(batches(first), batches(second), "eng", top=30)
    assert extract_expressions(
        batches(second[::-1], 77), batches(first, 999), "eng", top=30, depth=80
    ).equals(expected)


@pytest.mark.parametrize(
    "other", [[], [pl.Series([], dtype=pl.String)], [pl.Series(["?!"])], [pl.Series(["x y"] * 2)]]
)
def test_nothing_shared_gives_an_empty_table(other):
    found = extract_expressions(batches(zipf_sentences(1)), other, "eng")
    assert (len(found), found.schema) == (0, {"words": pl.List(pl.String), "score": pl.Float64})
