"""The feature stages, run by DVC on made-up languages."""

import json

import pandas as pd
import pytest
from made_up_languages import write_language
from scratch_project import Project

from colingua import pair_features
from colingua.features.section3 import against_published, networks, within_area

STEPS = ["inspect", "context", "words", "vectors"]
SUMMARIES = {
    "gate_files@features",
    "pair_features@features",
    "analyze_features@features",
    "compare_features@sun-2021",
    "describe_features@features",
}


def test_the_stages_equal_the_function_and_a_new_language_reruns_only_its_own(tmp_path):
    project = Project.create(tmp_path)
    blocks = {
        code: write_language(tmp_path / "data", code) | {"folder": f"data/{code}"}
        for code in ["eng", "deu", "spa", "fra"]
    }
    (published := tmp_path / "downloads/sun-2021/features").mkdir(parents=True)
    (published / "pos-ratio.csv").write_text("lang,pron,verb\neng,0.1,0.1\ndeu,0.2,0.1\n")
    for name in ("ltq", "esd"):
        (published / f"{name}.tsv").write_text("en\tde\t0.5\n")
    project.set(
        measure={"features": {}},
        compare_with=["sun-2021"],
        languages={code: blocks[code] for code in ["eng", "deu", "spa"]},
    )
    project.repro("describe_features")
    project.set(languages=blocks)
    assert project.repro("describe_features") == {
        "check_params",
        *SUMMARIES,
        *(f"{step}@fra" for step in STEPS),
    }

    plan = {code: block | {"folder": tmp_path / block["folder"]} for code, block in blocks.items()}
    columns = ["source", "target", "lcr_pron", "lcr_verb", "ltq", "esd"]
    found = pd.read_csv(tmp_path / "results/pair_features.csv")
    pd.testing.assert_frame_equal(
        found.iloc[:, :6], pair_features({"languages": plan}).pairs[columns], atol=1e-4
    )
    assert (
        json.loads((tmp_path / "build/runs/features/fra/record.json").read_text())["params"]["tagger"]
        == "crf"
    )
    assert (tmp_path / "build/sections/features.html").read_text().count("<img") == 5


def test_analyses_worked_example():
    codes = ["deu", "nld", "swe", "jpn", "kor", "zho"]
    areas = dict(zip(codes, "WWWEEE", strict=True))
    pairs = pd.DataFrame([(s, t) for s in codes for t in codes if s != t], columns=["source", "target"])
    apart = pairs["source"].map(areas) != pairs["target"].map(areas)
    pairs = pairs.assign(lcr_pron=1.0, lcr_verb=1.0, ltq=pairs.index % 7 * 1.0, esd=apart + pairs.index / 100)
    share = within_area(networks(pairs, areas))["within_area.esd"]
    assert (share.value, share.coverage) == (1, {"items": 6})

    ours = pd.DataFrame({"language": codes, "ptr": [1, 2, 3, 4, 5, 6], "vtr": [1, 2, 3, 4, 6, 5]})
    theirs = pd.DataFrame({"ptr": [60, 50, 4, 3, 2, 1], "vtr": [1, 2, 3, 4, 5, 600]}, index=codes)
    found = against_published(pairs, ours, pairs.assign(ltq=-3 * pairs["ltq"]), theirs)
    expected = {"ptr": -1, "vtr": 1 - 6 * 2 / (6 * 35), "ltq": -1, "esd": 1}
    assert {name: found[f"agreement.{name}"].value for name in expected} == pytest.approx(expected)
