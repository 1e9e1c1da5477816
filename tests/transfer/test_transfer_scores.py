import io
import json
import shutil

import pandas as pd
import pytest
from made_up_tasks import reviews, treebank
from ruamel.yaml import YAML

from colingua import transfer_scores
from colingua.cli.main import main
from colingua.transfer.tasks import sentiment


@pytest.fixture
def plan(tmp_path, encoder):
    """Dutch shares the words of German. Spanish has them the other way round."""
    words = {"deu": ("bad", "good"), "nld": ("bad", "good"), "spa": ("good", "bad")}
    for seed, (code, own) in enumerate(words.items()):
        reviews(240, seed, own).to_csv(tmp_path / f"{code}.csv", index=False)
    return {
        "task": "sentiment",
        "languages": {code: {"files": str(tmp_path / f"{code}.csv")} for code in words},
        "model": {"encoder": encoder},
        "training": {"epochs": 10, "learning_rate": 5e-3, "batch_size": 16, "patience": 9},
    }


def test_transfer_follows_the_data_and_a_new_language_costs_only_its_own_cells(plan, tmp_path, monkeypatch):
    first = transfer_scores(
        plan | {"languages": dict(list(plan["languages"].items())[:2])}, cache=tmp_path / "c"
    )
    calls = []
    for name in ("fit", "outcomes"):
        real = getattr(sentiment, name)
        monkeypatch.setattr(
            sentiment, name, lambda *given, n=name, real=real: calls.append(n) or real(*given)
        )
    found = transfer_scores(plan, cache=tmp_path / "c")
    assert (calls.count("fit"), calls.count("outcomes")) == (1, 5)
    assert len(first.scores.merge(found.scores)) == 4

    cells = found.scores.set_index(["source", "target"])
    assert cells.loc[("deu", "nld"), "score"] > 85
    assert cells.loc[("deu", "spa"), "score"] < 15
    assert (cells["score_low"] <= cells["score"]).all()
    assert (cells["score"] <= cells["score_high"]).all()
    assert found.languages[["train", "dev", "test"]].to_numpy().tolist() == [[158, 22, 60]] * 3


def test_a_collapsed_source_is_left_out_and_named(plan, monkeypatch):
    real = sentiment.fit

    def fit(train, dev, settings, run):
        model, epochs = real(train, dev, settings, run)
        model.network.head.bias.data[0] += 99 * ("nld" in run.name)
        return model, epochs

    monkeypatch.setattr(sentiment, "fit", fit)
    found = transfer_scores(plan)
    assert set(found.scores["source"]) == {"deu", "spa"}
    assert [note[:15] for note in found.notes] == ["nld is left out"]


def test_the_command_parses_and_evaluate_reads_its_output(tmp_path, capsys):
    for seed, code in enumerate(["eng", "fra", "jpn", "kor"]):
        (tmp_path / f"{code}.conllu").write_text(treebank(120, seed, verb_last=seed > 1))
    languages = {name: {"files": f"{name}.conllu"} for name in ("eng", "fra", "jpn")}
    plan = {
        "task": "parsing",
        "languages": languages | {"Korean": {"test": "kor.conllu"}},
        "model": {"width": 32, "layers": 2},
        "training": {"epochs": 25, "learning_rate": 0.01},
    }
    YAML(typ="safe").dump(plan, tmp_path / "plan.yaml")
    printed = {}
    for form in ("csv", "json", "table"):
        main(["transfer", str(tmp_path / "plan.yaml"), "--format", form, "--cache", str(tmp_path / "cache")])
        printed[form] = capsys.readouterr().out
    scores = pd.read_csv(io.StringIO(printed["csv"])).pivot(index="source", columns="target", values="score")
    assert scores.shape == (3, 4)
    assert (scores["kor"].idxmax(), scores["fra"].drop("fra").idxmax()) == ("jpn", "eng")
    assert len(json.loads(printed["json"])["scores"]) == 12
    assert "own score" in printed["table"]

    (tmp_path / "scores.csv").write_text(printed["csv"])
    main(["evaluate", str(tmp_path / "scores.csv")])
    assert "describe the score: score_low, score_high, score_examples" in "".join(capsys.readouterr())


def test_an_encoders_folder_is_relative_to_the_plan(plan, encoder, tmp_path):
    shutil.copytree(encoder, tmp_path / "tiny")
    changes = {"model": {"encoder": "tiny"}, "training": {"epochs": 1}}
    YAML(typ="safe").dump(plan | changes, tmp_path / "plan.yaml")
    assert len(transfer_scores(tmp_path / "plan.yaml").languages) == 3


def test_a_wrong_task_is_one_message(tmp_path, capsys):
    (tmp_path / "plan.yaml").write_text("task: ner\n")
    with pytest.raises(SystemExit, match="2"):
        main(["transfer", str(tmp_path / "plan.yaml")])
    assert "task: Input should be 'sentiment' or 'parsing'" in capsys.readouterr().err
