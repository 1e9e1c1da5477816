import io
import json
from pathlib import Path

import pandas as pd
import pytest
from openpyxl import load_workbook

from colingua.cli.main import main

SAMPLE = [str(Path(__file__).parents[2] / f"data/sample/claims/{name}.csv") for name in ("claims", "ratings")]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        main(list(map(str, arguments)))
        return capsys.readouterr()

    return run


def test_ratings_in_every_format(run):
    found = json.loads(run("ratings", *SAMPLE, "--format", "json").out)
    table = pd.read_csv(io.StringIO(run("ratings", *SAMPLE, "--format", "csv").out), index_col="group")
    assert list(table.index) == ["eng", "zho", "jpn", "eng-zho", "zho-jpn", "jpn-eng"]
    assert table.loc["zho", "alpha"] == pytest.approx(found["within"][1]["alpha"])
    assert table.loc["jpn-eng", "pearson"] == pytest.approx(found["between"][2]["pearson"])
    printed = run("ratings", *SAMPLE)
    assert "{alpha:.2f} [{low:.2f}, {high:.2f}]".format(**found["within"][0]) in printed.out
    assert "failed attention check: made-up-eng-6 (eng), made-up-jpn-6 (jpn), made-up-zho-6" in printed.err


def test_from_a_dump_to_agreement(run, tmp_path):
    dump, sheet, returned = tmp_path / "dump.txt", tmp_path / "sheet.xlsx", tmp_path / "returned"
    dump.write_text("".join(f"IMO tea number {number} is good.\n" for number in range(9)))
    assert "Tea number 8 is good." in run("mine", dump, "--topic", "tea", "--output", sheet).out
    assert run("mine", dump, "--format", "csv").out.startswith(
        "id,topic,check,eng,zho,jpn,group,rater,rating\n"
    )
    assert ",eng,kor,fra," in run("mine", dump, "--languages", "kor,fra", "--format", "csv").out
    assert json.loads(run("mine", dump, "--format", "json").out)["counts"]["candidates"] == 9
    returned.mkdir()
    for rater, answers in {"ann": "1110000001", "bo": "1110000001", "cy": "0001111110", "di": "1"}.items():
        workbook = load_workbook(sheet)
        workbook.active["G2"] = "English"
        for row, answer in enumerate(answers, 2):
            workbook.active[f"I{row}"] = int(answer)
        workbook.save(returned / f"{rater}.xlsx")
    found = json.loads(run("ratings", sheet, returned, "--format", "json").out)
    assert found["within"] == [{"group": "eng", "raters": 3, "claims": 9, "alpha": 1, "low": 1, "high": 1}]
    assert [row["share"] for row in found["shares"]] == [1] * 3 + [0] * 6
    assert [note.split(": ")[1] for note in found["notes"]] == ["cy (eng).", "di (eng)."]
    assert "1.00 [1.00, 1.00]" in run("ratings", sheet, returned).out


def test_undefined_figures_are_null(run, tmp_path):
    (tmp_path / "few.csv").write_text("claim,group,rater,rating\nc01,eng,a,1\nc01,zho,b,0\n")
    found = json.loads(run("ratings", SAMPLE[0], tmp_path / "few.csv", "--format", "json").out)
    assert found["within"][0]["alpha"] is None and found["between"][0]["pearson"] is None
    assert "nan" not in run("ratings", SAMPLE[0], tmp_path / "few.csv").out


@pytest.mark.parametrize("arguments", [["mine", "absent.txt"], ["ratings", SAMPLE[0], "absent.txt"]])
def test_bad_input_exits_2(arguments, capsys):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert stop.value.code == 2 and "absent.txt: No such file" in capsys.readouterr().err
