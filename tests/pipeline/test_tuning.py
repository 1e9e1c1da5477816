import multiprocessing
import os
import signal

import pandas as pd
import pytest
from made_up import LANGUAGES, made_up_scores
from scratch_project import ROOT, Project

from colingua.pipeline import tuning
from colingua.pipeline.frames import read_csv, read_table, write_table
from colingua.pipeline.settings.sweep import Sweep
from colingua.pipeline.stages import sweep, tuned
from colingua.ranking.lambdarank_settings import LambdaRankSettings

SWEEP = Sweep(trials=12, inner_folds=2, space={"leaves": {"low": 2, "high": 30}, "l2": {"low": 0, "high": 9}})
START = LambdaRankSettings(trees=5)


def tune(studies, pairs=None, kill_at=None):
    """The trials, and how many of them this call computed."""
    calls = []
    measure = tuning.inner_ndcg

    def counted(*arguments):
        if len(calls) == kill_at:
            os.kill(os.getpid(), signal.SIGKILL)
        calls.append(measure(*arguments))
        return calls[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tuning, "inner_ndcg", counted)
        pairs = made_up_scores(signal=3) if pairs is None else pairs
        return tuning.tune(pairs, ["fit"], START, SWEEP, 3, 0, studies), len(calls)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("kill_at", [0, 9])
def test_a_killed_study_resumes_and_ends_as_an_unbroken_one(tmp_path, kill_at):
    killed = multiprocessing.get_context("fork").Process(target=tune, args=(tmp_path / "a", None, kill_at))
    killed.start()
    killed.join()
    assert killed.exitcode == -signal.SIGKILL
    with next((tmp_path / "a").glob("*.log")).open("a") as journal:
        journal.write('{"op_code":')

    (resumed, computed), (unbroken, _) = tune(tmp_path / "a"), tune(tmp_path / "b")
    assert computed == 12 - kill_at
    pd.testing.assert_frame_equal(resumed, unbroken)
    assert resumed.iloc[0][list(START.model_dump())].to_dict() == START.model_dump()
    assert resumed["l2"].is_unique


def test_other_data_starts_another_study(tmp_path):
    counts = [tune(tmp_path, made_up_scores(seed=seed))[1] for seed in (0, 0, 1)]
    assert counts == [12, 0, 12]


def test_a_targets_scores_do_not_steer_its_own_tuning(tmp_path, monkeypatch):
    scores = made_up_scores(LANGUAGES[:8], LANGUAGES[:8], signal=3)
    involved = (scores[["source", "target"]] == "deu").any(axis=1)
    outcomes = []
    for name, table in [
        ("a", scores),
        ("b", scores.assign(score=scores["score"].mask(involved, 100 - scores["score"]))),
    ]:
        for folder in (".dvc", "build/code"):
            (tmp_path / name / folder).mkdir(parents=True)
        monkeypatch.chdir(tmp_path / name)
        (tmp_path / name / "build/code/sweep").touch()
        (tmp_path / name / "params.yaml").write_text((ROOT / "params.yaml").read_text())
        Project(tmp_path / name).set(
            ablations={"own": {"features": ["fit"]}}, sweep__trials=3, sweep__inner_folds=2
        )
        write_table(tmp_path / name / "build/pairs/toy.parquet", table)
        sweep.run("toy", "own")
        tuned.run("toy", "own")
        trials = read_csv(tmp_path / name / "results/sweeps/toy/own/trials.csv")
        predictions = read_table(tmp_path / name / "build/trained/_tuned/own/toy/predictions.parquet")
        outcomes.append((trials, predictions))
    for before, after, column in zip(*outcomes, ["fold", "target"], strict=True):
        held_out = before[column] == "deu"
        pd.testing.assert_frame_equal(before[held_out], after[held_out], check_exact=True)
        assert not before[~held_out].equals(after[~held_out])
