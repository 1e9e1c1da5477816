import shutil

import pytest
from scratch_project import ROOT, Project

from colingua.errors import InputError
from colingua.pipeline.stages import check_params


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / ".dvc").mkdir()
    shutil.copy(ROOT / "params.yaml", tmp_path)
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


@pytest.mark.parametrize("params", [ROOT / "params.yaml", *ROOT.glob("experiments/*/params.yaml")])
def test_the_committed_parameters_pass(project, params, monkeypatch):
    folder = project.folder / params.parent.relative_to(ROOT)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(params, folder)
    monkeypatch.chdir(folder)
    check_params.run()
    assert (folder / "build/passed/params").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sead": 1}, "sead is not a setting here. Did you mean seed"),
        ({"lambdarank__leafs": 4}, "lambdarank.leafs is not a setting here. Did you mean leaves"),
        ({"lambdarank__leaves": 1}, "lambdarank.leaves: .* greater than or equal to 2"),
        ({"ablations__mtvec__parent": "langrnk"}, "names langrnk"),
        ({"tuned__benchmarks": ["absent"]}, "names absent"),
        ({"grids__parsing__model__widht": 8}, "grids.parsing.model.widht .* Did you mean width"),
        ({"datasets__parsing-deu__language": "de"}, "write its ISO 639-3 code, deu"),
        ({"datasets__parsing-deu__language": "eng"}, "one block, and no more"),
        ({"datasets__parsing-deu__files": "../other.conllu"}, "not inside its folder"),
        ({"sweep__space__depth": {"low": 1, "high": 2}}, "depth"),
        ({"sweep__space__trees": {"low": 9, "high": 2}}, "sweep.space.trees: low must not exceed high"),
    ],
)
def test_a_wrong_key_or_value_is_an_error(project, change, message):
    project.set(**change)
    with pytest.raises(InputError, match=message):
        check_params.run()
