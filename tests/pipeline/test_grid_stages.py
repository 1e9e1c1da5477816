"""The stages of measured transfer, run by DVC on a tiny encoder."""

import json

import pandas as pd
from made_up_tasks import reviews, write_encoder
from scratch_project import Project

from colingua import transfer_scores

SUMMARIES = {f"{name}@sentiment" for name in ("split", "score", "grid", "describe_grid")}


def test_the_stages_equal_the_function_add_a_language_and_stop_at_a_collapse(tmp_path, encoder):
    project = Project.create(tmp_path)
    for seed, code in enumerate(["deu", "nld", "spa"]):
        reviews(240, seed).to_csv(tmp_path / f"data/{code}.csv", index=False)
    files = {
        "deu": {"files": "deu.csv", "kind": "tweets"},
        "nld": {"files": "nld.csv"},
        "spa": {"test": "spa.csv"},
    }
    datasets = {code: {"task": "sentiment", "language": code, **block} for code, block in files.items()}
    settings = {
        "model": {"encoder": encoder},
        "training": {"epochs": 6, "learning_rate": 5e-3, "batch_size": 8},
    }
    grid = {"folder": "data", "sampling": {}, "hardware": {}, **settings}
    project.set(grids={"sentiment": grid}, datasets={code: datasets[code] for code in ("deu", "spa")})
    project.repro("describe_grid")
    cells = {path: path.stat().st_mtime_ns for path in tmp_path.glob("build/transfer/sentiment/cells/*/*")}
    assert len(cells) == 2

    project.set(datasets=datasets)
    assert project.repro("describe_grid") == {"check_params", "train@nld", *SUMMARIES}
    assert {path: path.stat().st_mtime_ns for path in cells} == cells
    published = pd.read_csv(tmp_path / "results/transfer_sentiment.csv")
    languages = {code: {"folder": tmp_path / "data", **block} for code, block in files.items()}
    expected = transfer_scores({"task": "sentiment", "languages": languages, **settings}).scores
    pd.testing.assert_frame_equal(published, expected, atol=1e-4, check_dtype=False)
    record = json.loads((tmp_path / "build/runs/transfer-sentiment/deu/record.json").read_text())
    assert (record["params"]["kind"], record["metrics"]["score.nld"]) == ("tweets", published["score"][1])
    assert "tweets" in (tmp_path / "build/sections/transfer-sentiment.html").read_text()

    project.commit()
    blind = write_encoder(tmp_path / "build/blind", layer_norm_eps=1e30)  # every text looks the same
    project.set(
        grids__sentiment__model={"encoder": blind, "frozen_layers": 3},
        grids__sentiment__training={"epochs": 1},
    )
    failed = project.run("dvc", "repro", "describe_grid", check=False)
    assert "Table sources breaks the rule: no model predicts one class" in failed.stderr
    assert project.run("git", "status", "--porcelain", "results").stdout == ""
