import numpy as np
import pandas as pd
import pytest
from made_up import LANGUAGES, made_up_scores

from colingua import InputError, evaluate


def test_on_noise_every_ranker_scores_at_chance():
    tables = [
        made_up_scores(seed=seed).assign(source_size=lambda t: t["source"].rank()) for seed in range(12)
    ]
    results = pd.concat(evaluate(table, folds=3).summary for table in tables).groupby("ranker")[
        ["map", "ndcg"]
    ]
    assert results.ngroups == 7
    gaps = (results.mean() - results.mean().loc["random"]).abs()
    assert (gaps < 4).all(axis=None), gaps  # about three standard errors, over 168 targets


def test_a_real_signal_is_found_and_its_ablation_loses_it():
    result = evaluate(made_up_scores(signal=30), ablate=True, folds=4).to_dict()
    assert result["rankers"]["lambdarank"]["map_low"] > 70 > result["rankers"]["prior"]["map_high"]
    without = result["ablations"]["all-fit"]
    assert without["map_vs_parent_high"] < -20
    assert without["map_vs_parent_p"] < 0.01
    assert without["wins"] + without["ties"] + without["losses"] == 14


@pytest.mark.parametrize("folds", [None, 4])
def test_a_held_out_languages_scores_cannot_change_its_predictions(folds):
    scores = made_up_scores(signal=3)
    involved = (scores[["source", "target"]] == "hin").any(axis=1)
    altered = scores.assign(score=scores["score"].where(~involved, 100 - 1.5 * scores["score"]))
    before, after = (evaluate(table, folds=folds).predictions for table in (scores, altered))
    held_out = before["target"] == "hin"
    pd.testing.assert_frame_equal(before[held_out], after[held_out], check_exact=True)
    assert not before[~held_out].equals(after[~held_out])


def test_gaps_and_sources_that_are_not_targets():
    scores = made_up_scores(LANGUAGES[:8], LANGUAGES[6:], signal=30).sample(frac=0.8, random_state=0)
    result = evaluate(pd.concat([scores, pd.DataFrame([{"source": "eng", "target": "swe", "score": 1}])]))
    assert result.to_dict()["targets"] == LANGUAGES[6:]
    assert (result.predictions.groupby("ranker").size() == len(scores)).all()
    assert "swe" in result.notes[0]


def test_row_order_the_diagonal_and_the_direction_of_the_score_change_nothing():
    scores = made_up_scores(signal=3)
    diagonal = pd.DataFrame({"source": LANGUAGES, "target": LANGUAGES, "score": 0.0})
    errors = pd.concat([scores.assign(score=100 - scores["score"]), diagonal]).sample(frac=1, random_state=0)
    pd.testing.assert_frame_equal(
        evaluate(errors, lower_is_better=True).summary, evaluate(scores).summary, atol=1e-6
    )


def test_columns_that_give_the_answer_away():
    scores = made_up_scores().assign(rank=lambda t: t["score"].rank(), f1=lambda t: t["score"] / 100)
    result = evaluate(scores, folds=2)
    assert "rank" not in result.features
    assert any(note.startswith("f1 orders the sources exactly") for note in result.notes)


def test_a_table_of_features_is_joined_without_its_intervals():
    scores = made_up_scores(signal=30)
    features = scores.drop(columns="score").assign(fit_low=-1.0, fit_sentences=5)[::-1]
    joined = evaluate(scores.drop(columns="fit"), features=features, folds=3)
    pd.testing.assert_frame_equal(joined.summary, evaluate(scores, folds=3).summary)


def test_what_is_not_used_or_mostly_missing_is_told():
    scores = made_up_scores()
    scores = scores.assign(
        same_script=scores["fit"] > 0, remark="ok", rare=scores["fit"].where(scores.index < 9)
    )
    result = evaluate(scores, folds=2)
    assert "same_script" in result.features
    assert "no numbers: remark" in result.notes[0]
    assert any(note.endswith("half of the pairs: rare.") for note in result.notes)


def test_an_absent_file_is_an_input_error():
    with pytest.raises(InputError, match=r"absent\.csv"):
        evaluate("absent.csv")


def test_too_few_targets():
    with pytest.raises(InputError, match="too few targets"):
        evaluate(made_up_scores(targets=LANGUAGES[:2]))


def test_the_smallest_table_runs():
    assert np.isfinite(evaluate(made_up_scores(LANGUAGES[:3], LANGUAGES[:3])).summary["regret"]).all()


def test_the_prior_on_the_published_sentiment_scores(mirror):
    workbook = next(mirror.glob("hwijeen/langrank/*/*.xlsx"))
    prior = evaluate(workbook, sheet="SA Results", last_row=17).to_dict()["rankers"]["prior"]
    assert (prior["map"], prior["ndcg"]) == pytest.approx((81.0, 94.1), abs=0.05)  # from a separate prototype
