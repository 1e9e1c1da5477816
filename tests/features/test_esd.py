import math
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy import linalg, stats
from sklearn.decomposition import PCA

from colingua.errors import InputError
from colingua.features import stored
from colingua.features.alignment import align, csls, procrustes, standardize, unit_rows
from colingua.features.analyses import emotion_neighbours
from colingua.features.emotions import CONCEPTS, EmotionSpace, VectorFile, build_emotion_space
from colingua.features.esd import emotion_distance
from colingua.features.lexicon import build_lexicon
from colingua.features.means import mean_estimate

SIZE = 20
ORDINARY = [f"e{n}" for n in range(600)]
ENGLISH = [*CONCEPTS, *ORDINARY]
GERMAN = [f"d{n}" for n in range(len(ENGLISH))]
ANGLES = np.linspace(0.1, 1.2, len(CONCEPTS))
NO_TEXT = pl.Series([], dtype=pl.List(pl.String))


def space_from_file(folder, language, words, matrix, pairs=None):
    path = folder / f"{language}.vec"
    path.write_text(
        "".join(f"{w.title()} {' '.join(map(str, v))}\n" for w, v in zip(words, matrix, strict=True))
    )
    pairs = pl.DataFrame({"eng": ENGLISH, "deu": GERMAN}) if pairs is None else pairs
    lexicon = build_lexicon([] if language == "eng" else [pairs], language)
    return build_emotion_space(lexicon, NO_TEXT, ORDINARY, VectorFile(path, language))


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """German is English rotated, but that each emotion is first turned by its own angle."""
    random, folder = np.random.default_rng(0), tmp_path_factory.mktemp("vectors")
    ordinary = unit_rows(random.normal(size=(300, SIZE)))
    axes = np.array([stats.ortho_group.rvs(SIZE, random_state=random)[:2] for _ in CONCEPTS])
    turned = np.cos(ANGLES)[:, None] * axes[:, 0] + np.sin(ANGLES)[:, None] * axes[:, 1]
    english = np.vstack([axes[:, 0], ordinary, -ordinary])
    german = np.vstack([turned, ordinary, -ordinary]) @ stats.ortho_group.rvs(SIZE, random_state=random)
    return space_from_file(folder, "eng", ENGLISH, english), space_from_file(folder, "deu", GERMAN, german)


def test_procrustes_agrees_with_scipy():
    x, y = np.random.default_rng(0).normal(size=(2, 50, 6))
    assert procrustes(x.T @ y) == pytest.approx(linalg.orthogonal_procrustes(x, y)[0])


def test_csls_agrees_with_its_definition():
    x, y = (unit_rows(np.random.default_rng(n).normal(size=(n, 5))) for n in (12, 15))
    near_x, near_y = np.mean(sorted(y @ x[3])[-10:]), np.mean(sorted(x @ y[7])[-10:])
    assert csls(x, y)[3, 7] == pytest.approx(2 * x[3] @ y[7] - near_x - near_y)


def test_standardizing_takes_away_what_two_principal_components_explain():
    x = unit_rows(np.random.default_rng(0).normal(1, 1, size=(300, 200)))
    top = PCA(2, svd_solver="full").fit(x)
    assert standardize(x) == pytest.approx(unit_rows(x - top.inverse_transform(top.transform(x))))


def test_the_interval_agrees_with_scipy():
    values = np.random.default_rng(0).random(24)
    estimate = mean_estimate(values, {}, limits=(0, 2))
    assert (estimate.low, estimate.high) == pytest.approx(
        tuple(stats.ttest_1samp(values, 0).confidence_interval())
    )


def test_refinement_mends_wrong_seeds_and_held_out_rows_are_not_fitted():
    random = np.random.default_rng(0)
    x = unit_rows(random.normal(size=(800, SIZE)))
    y = x @ stats.ortho_group.rvs(SIZE, random_state=random)
    y[300:] = random.permutation(y[300:])  # 100 right seeds among 600
    masks = {"test": np.arange(800) < 100, "validation": np.arange(800) // 100 == 1}
    rough, refined = align(x, y, refinements=0, **masks), align(x, y, **masks)
    assert refined.refinements > 0
    assert refined.precision > max(rough.precision, 0.95)
    y[:100] = y[:100][::-1]
    spoiled = align(x, y, **masks)
    assert spoiled.rotation == pytest.approx(refined.rotation)
    assert spoiled.precision < 0.05


def test_a_shared_space_needs_fewer_seeds_than_dimensions():
    random = np.random.default_rng(0)
    x = unit_rows(random.normal(size=(110, 60)))
    y = unit_rows(x + random.normal(scale=0.05, size=x.shape))
    masks = {"test": np.arange(110) < 50, "validation": np.arange(110) // 50 == 1}
    assert align(x, y, shared_space=True, **masks).precision > 0.95 > 0.6 > align(x, y, **masks).precision


def test_the_distance_is_that_of_the_planted_angles(planted):
    estimate, precision, baseline = emotion_distance(*planted)
    assert estimate.value == pytest.approx(np.mean(1 - np.cos(ANGLES)), abs=0.002)
    assert estimate.low < estimate.value < estimate.high
    assert estimate.coverage["concepts_found"] == 24
    assert 450 < estimate.coverage["seed_pairs"] < 510
    assert (precision, baseline) == pytest.approx((1, 0), abs=0.001)
    assert emotion_distance(*planted[::-1]) == (estimate, precision, baseline)


def test_a_direct_dictionary_gives_the_seeds_without_its_emotion_words(planted):
    direct = pl.DataFrame({"eng": ENGLISH, "deu": GERMAN})
    result = emotion_distance(*planted, direct=direct)
    assert result.estimate.value == pytest.approx(np.mean(1 - np.cos(ANGLES)), abs=0.002)
    assert emotion_distance(*planted, direct=direct.head(24)).estimate.reason.startswith("0 seed pairs")


def test_bad_seeds_or_too_little_data_give_a_reason(planted):
    english, german = planted
    scrambled = german.words.with_columns(pl.col("vector").shuffle(0))
    for words, reason in [
        (scrambled, "the alignment failed"),
        (german.words.slice(10), "14 of 24 emotion concepts"),
        (german.words.head(100), "seed pairs have vectors; 200 are needed"),
        (german.words.clear(), "0 of 24"),
    ]:
        estimate = emotion_distance(english, replace(german, words=words)).estimate
        assert math.isnan(estimate.value)
        assert reason in estimate.reason


def test_unequal_dimensions_are_refused(planted, tmp_path):
    with pytest.raises(InputError, match="deu have 3 dimensions"):
        emotion_distance(planted[0], space_from_file(tmp_path, "deu", GERMAN[:3], np.eye(3)))


def test_no_form_or_translation_of_an_emotion_is_an_ordinary_word(tmp_path):
    pairs = [
        ("love", "liebe"),
        ("darling", "liebe"),
        ("dear", "lieben"),
        ("loved", "beliebt"),
        ("cat", "katze"),
    ]
    pairs += [("cat", "kater"), ("cat", "mieze"), ("dog", "hund")]
    (tmp_path / "de.vec").write_text("".join(f"{word} 1 {n}\n" for n, (_, word) in enumerate(pairs[:-1])))
    tables = [pl.DataFrame(rows, schema=["eng", "deu"], orient="row") for rows in (pairs, pairs[4:5])]
    space = build_emotion_space(
        build_lexicon(tables, "deu"),
        pl.Series([["mieze"]]),
        [english for english, _ in pairs],
        VectorFile(tmp_path / "de.vec", "deu"),
        translations=2,
    )
    assert space.words.drop("vector").rows() == [
        ("liebe", ["love"], [1]),
        ("katze", ["cat"], [2]),
        ("mieze", ["cat"], [1]),
    ]
    cat = 2 * space.vectors.matrix[1] + space.vectors.matrix[2]
    assert space.meanings.matrix[1] == pytest.approx(cat / np.linalg.norm(cat))


def test_emotion_neighbours_on_a_circle():
    angles = np.radians([0, 20, 90, 180, 200, 270])
    english = [["hope"], ["want"], ["pity"], ["cat"], ["dog"], ["fox"]]
    words = pl.DataFrame({"word": list("abcdef"), "english": english, "support": [[1]] * 6})
    space = EmotionSpace(
        "deu", "", words.with_columns(vector=pl.Series(np.c_[np.cos(angles), np.sin(angles)]))
    )
    nearest = emotion_neighbours(space, k=1)
    assert nearest.select("concept", "neighbour").rows() == [
        ("hope", "want"),
        ("pity", "want"),
        ("want", "hope"),
    ]
    assert nearest["cosine"].to_list() == pytest.approx(np.cos(np.radians([20, 70, 20])), abs=1e-6)


def test_stored_things_come_back_unchanged(planted, tmp_path):
    first, second, text, words = (tmp_path / f"{name}[1].parquet" for name in "abcd")
    stored.save_emotion_space(planted[1], first)
    loaded = stored.load_emotion_space(first)
    stored.save_emotion_space(loaded, second)
    assert first.read_bytes() == second.read_bytes()
    assert emotion_distance(planted[0], loaded) == emotion_distance(*planted)
    stored.save_sentences(pl.Series([["ja"], []]), "deu", text)
    assert stored.load_sentences(text).to_frame().to_dict(as_series=False) == {"deu": [["ja"], []]}
    lexicon = build_lexicon([pl.DataFrame({"eng": ["yes"], "deu": ["ja"]})], "deu")
    stored.save_lexicon(lexicon, words)
    assert stored.load_lexicon(words).language == "deu"
    assert stored.load_lexicon(words).entries.equals(lexicon.entries)
    with pytest.raises(InputError, match="not a stored lexicon"):
        stored.load_lexicon(text)
    text.write_text("plain text, and not Parquet")
    with pytest.raises(InputError, match="not a readable Parquet"):
        stored.load_sentences(text)


def test_stored_vectors_do_not_depend_on_the_order_of_summation():
    """Other processors and thread counts add in another order, as do shuffled dimensions."""
    random = np.random.default_rng(0)
    matrix, shuffled = random.normal(1, 1, size=(len(ENGLISH), 200)).astype("f4"), random.permutation(200)

    def stored_vectors(dimensions):
        def source(words):
            return matrix[: len(words), dimensions]

        source.space = ""
        return build_emotion_space(build_lexicon([], "eng"), NO_TEXT, ORDINARY, source).words["vector"]

    assert (
        stored_vectors(np.arange(200)).to_numpy()[:, shuffled] == stored_vectors(shuffled).to_numpy()
    ).all()
