import io
import json
import subprocess
import sys

import pandas as pd
import pytest
from made_up import LANGUAGES, made_up_scores

import colingua
from colingua.cli.main import main


def test_the_three_formats_show_the_functions_result(tmp_path, capsys):
    path = tmp_path / "scores.csv"
    made_up_scores(LANGUAGES[:6], LANGUAGES[:6], signal=9).to_csv(path, index=False)
    expected = colingua.evaluate(path).summary.set_index("ranker")["map"]
    printed = {}
    for form in ("json", "csv", "table"):
        main(["evaluate", str(path), "--format", form])
        printed[form] = capsys.readouterr().out
    rankers = json.loads(printed["json"])["rankers"]
    assert {"prior", "lambdarank", "default"} <= set(rankers)
    assert {name: row["map"] for name, row in rankers.items()} == expected.to_dict()
    assert pd.read_csv(io.StringIO(printed["csv"]))["map"].tolist() == pytest.approx(expected.tolist())
    assert f"{expected['lambdarank']:.1f} [" in printed["table"]


@pytest.mark.parametrize("content", [None, "source,target,score\neng,deu,x\n"])
def test_bad_input_exits_2_with_one_message(tmp_path, capsys, content):
    if content:
        (tmp_path / "scores.csv").write_text(content)
    with pytest.raises(SystemExit) as raised:
        main(["evaluate", str(tmp_path / "scores.csv")])
    out, err = capsys.readouterr()
    assert (raised.value.code, out, err.count("\n")) == (2, "", 1)
    assert "scores.csv" in err


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import colingua.cli.main", ["pandas", "numpy"]),
        ("from colingua import evaluate", ["torch", "mlflow", "dvc", "optuna", "matplotlib", "polars"]),
    ],
)
def test_nothing_heavy_is_imported_without_need(code, absent):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    )
    assert not set(absent) & set(loaded.split())
