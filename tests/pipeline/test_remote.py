"""Stages on a real Dask scheduler with two workers."""

import os
import shutil
import signal
import time
from types import SimpleNamespace

import psutil
import pytest
from loopback_dask import cluster, has_ended, until
from loopback_postgres import free_port
from made_up import LANGUAGES, made_up_scores
from ruamel.yaml import YAML
from scratch_project import ROOT, Project

from colingua.pipeline.frames import write_table

# In place of train_cluster: a quick stage that the test can hold up, and that notes each of its starts.
PUPPET = """
import time
from pathlib import Path

from colingua.corpora.writing import write_text
from colingua.errors import InputError
from colingua.pipeline.params import own, shared


def run(name):
    control, word = Path(own("control", str)), own("words", str, name)
    with (control / "starts").open("a") as starts:
        starts.write(name)
    print(f"{name} is at work", flush=True)
    while (control / f"hold-{name}").exists():
        time.sleep(0.05)
    if (control / f"refuse-{name}").exists():
        raise InputError(f"{name} is not usable.")
    if word == "gated":
        import pandas as pd
        from great_expectations.expectations import ExpectTableRowCountToEqual as Rows

        from colingua.pipeline.gates.gate import Check, enforce

        enforce("toy", [Check("words", pd.DataFrame({"word": [word]}), [Rows(value=2, description="two")])])
    write_text(Path("out", name, "word"), word + str(1 // shared("seed", int)))
    Path("out", name, "empty").mkdir()
"""
PUPPET_STAGES = """
stages:
  toy:
    foreach: ${words}
    do:
      cmd: python -m colingua.pipeline train_cluster ${key}
      params: ["words.${key}", ../../params.yaml: [seed]]
      deps: [input]
      outs: ["out/${key}"]
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("project"))
    (project.folder / "src/colingua/pipeline/stages/train_cluster.py").write_text(PUPPET)
    return project


@pytest.fixture(scope="module")
def started(project, tmp_path_factory):
    with cluster(project, tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def dask(started):
    started.fill()
    yield started
    started.client.unpublish_dataset(list(started.client.list_datasets()))


@pytest.fixture
def toy(project, dask, tmp_path):
    """An experiment of puppets, which is a DVC project of its own."""
    experiment = project.experiment(tmp_path.name)
    folder = experiment.folder
    (folder / ".dvc").mkdir(parents=True)
    (folder / ".dvc/config").write_text((ROOT / ".dvc/config").read_text() + "    no_scm = true\n")
    (folder / "dvc.yaml").write_text(PUPPET_STAGES)
    (folder / "input").write_text("text")
    (folder / "params.yaml").write_text(f"control: {tmp_path}\nwords: {{a: ant, b: bee, c: cat}}")
    project.set(seed=1)

    def stage(name, **options):
        command = ("python", "-m", "colingua.pipeline", "train_cluster", name)
        return experiment.start(*command, **{"environment": dask.environment} | options)

    def failure(name, **options):
        error = (process := stage(name, **options)).communicate()[1]
        assert process.returncode == 2, error
        return error[error.index("colingua: ") :]

    return SimpleNamespace(
        project=experiment,
        stage=stage,
        failure=failure,
        repro=lambda *targets: experiment.run("dvc", "repro", *targets, environment=dask.environment),
        starts=lambda: "".join(sorted((tmp_path / "starts").read_text())),
        words=lambda: [path.read_text() for path in sorted(folder.glob("out/*/word"))],
        inbox=lambda: list(folder.glob("build/resume/remote/*.zip")),
    )


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_grid_trains_two_at_once_outlives_a_killed_worker_and_equals_a_local_run(project, dask, tmp_path):
    here, params = project.copy(tmp_path / "here"), YAML(typ="safe").load(ROOT / "params.yaml")
    shutil.copytree(ROOT / "data/sample", here.folder / "data/sample")
    here.set(
        grids={"parsing": params["grids"]["parsing"] | {"training": {"epochs": 2}}},
        datasets={code: params["datasets"][f"parsing-{code}"] for code in ("deu", "eng")},
    )
    here.repro("split")
    there = here.copy(tmp_path / "there")
    here.repro("score")

    run = there.start("dvc", "repro", "score", environment=dask.environment)
    worker, stage = until(lambda: len(both := dask.running()) == 2 and both)["eng"]
    dask.kill(worker)
    until(lambda: has_ended(stage))
    output = run.communicate()
    assert run.returncode == 0, output[1]
    made = contents(there.folder / "build/transfer")
    assert made == contents(here.folder / "build/transfer")
    assert sum(path.suffix == ".safetensors" for path in made) == 2
    locks = [YAML(typ="safe").load(project.folder / "dvc.lock") for project in (there, here)]
    assert locks[0] == locks[1]  # DVC runs independent stages in any order
    lines = {event[1][0].partition("-")[0] for event in dask.client.get_events("colingua-progress")}
    assert {"train", "score"} <= lines and not dask.client.list_datasets()


def test_a_sweep_equals_a_local_one(project, dask, tmp_path):
    here = project.copy(tmp_path / "here")
    here.set(
        ablations={"own": {"features": ["fit"]}},
        sweep__trials=2,
        sweep__inner_folds=2,
        tuned={"benchmarks": ["toy"], "ablations": ["own"]},
    )
    write_table(here.folder / "build/pairs/toy.parquet", made_up_scores(LANGUAGES[:7], LANGUAGES[:7]))
    for name in ("build/code/sweep", "build/passed/pairs"):
        (here.folder / name).parent.mkdir()
        (here.folder / name).touch()
    there = here.copy(tmp_path / "there")
    command = ("python", "-m", "colingua.pipeline", "sweep", "toy", "own")
    here.run(*command, environment={"LOKY_MAX_CPU_COUNT": "1"})
    there.run(*command, environment=dask.environment)
    assert len(made := contents(there.folder / "results")) == 2 and made == contents(here.folder / "results")
    assert not (there.folder / "build/resume/sweep").exists()


def test_a_failed_gate_comes_back_with_its_data_docs(toy):
    toy.project.set(words={"a": "gated"})
    docs = toy.project.folder / "build/data_docs/toy/index.html"
    assert toy.failure("a").splitlines() == [
        "colingua: the toy gate failed.",
        "Table words breaks the rule: two. Found: 1.",
        f"Data Docs: {docs}",
    ]
    assert docs.exists() and not toy.words()


def test_a_model_in_a_relative_folder_is_refused(toy):
    (toy.project.folder / "models/own").mkdir(parents=True)
    (toy.project.folder / "models/own/config.json").touch()
    toy.project.set(words__a="models/own")
    assert "models/own: workers are not sent models" in toy.failure("a")


def test_killing_the_client_and_then_a_worker_repeats_nothing_finished(toy, dask, tmp_path):
    for name in "ac":
        (tmp_path / f"hold-{name}").touch()
    client = toy.stage("a")
    until(lambda: toy.inbox() and toy.starts() == "abc")
    shown = ""
    while "1/3 jobs done" not in shown or "a is at work" not in shown:
        shown += client.stderr.read(1)
        assert client.poll() is None, shown
    client.send_signal(signal.SIGKILL)
    client.communicate()
    dask.kill(dask.running()["c"][0])  # it had made b
    for name in "ac":
        (tmp_path / f"hold-{name}").unlink()
    toy.repro()
    assert toy.words() == ["ant1", "bee1", "cat1"] and toy.starts() == "abcc"
    assert (toy.project.folder / "out/b/empty").is_dir()
    assert not toy.inbox() and not dask.client.list_datasets()
    until(lambda: not any(dask.client.has_what().values()))


def test_fetched_results_are_used_once_the_cluster_is_gone(toy, tmp_path):
    (tmp_path / "hold-a").touch()
    client = toy.stage("a")
    until(lambda: len(toy.inbox()) == 2)
    client.kill()
    client.communicate()
    toy.stage("b", environment={}).communicate()
    toy.project.set(words__c="cow")
    toy.stage("c", environment={}).communicate()
    assert toy.words() == ["bee1", "cow1"] and toy.starts() == "abcc"


def test_only_due_siblings_are_sent_and_an_outdated_job_is_stopped(toy, dask, tmp_path):
    toy.project.repro()
    toy.project.set(words__c="cow")
    toy.project.repro()
    (tmp_path / "starts").unlink()
    (tmp_path / "hold-b").touch()
    toy.project.set(words={"a": "ape", "b": "bat", "c": "cat"})  # DVC's run cache has this c
    toy.repro("toy@a")
    _, outdated = until(lambda: dask.running().get("b"))
    until(lambda: toy.starts() == "ab")
    toy.project.set(words__b="boa")
    client = toy.stage("b")
    until(lambda: has_ended(outdated))
    (tmp_path / "hold-b").unlink()
    client.communicate()
    assert toy.words()[:2] == ["ape1", "boa1"] and toy.starts() == "abb"


def test_an_error_is_the_usual_message_and_is_not_remembered(toy, project, tmp_path):
    (tmp_path / "refuse-a").touch()
    assert toy.failure("a") == toy.failure("a", environment={}) == "colingua: a is not usable.\n"
    (tmp_path / "refuse-a").unlink()
    toy.stage("a").communicate()
    assert toy.words() == ["ant1"]
    project.set(seed=0)
    crash = toy.failure("a")
    assert "toy@a failed with status 1 on the worker tcp://127.0.0.1" in crash and "ZeroDivision" in crash


def test_a_worker_with_other_source_is_refused(toy, project, dask, tmp_path):
    shutil.copytree(project.folder / "src", tmp_path / "src")
    with (tmp_path / "src/colingua/errors.py").open("a") as source:
        source.write("# changed\n")
    message = toy.failure("a", environment=dask.environment | {"PYTHONPATH": str(tmp_path / "src")})
    assert "is refused: its colingua is source " in message and not (tmp_path / "starts").exists()


def test_what_nobody_fetched_for_a_week_is_deleted(toy, dask):
    old, recent = int(time.time()) - 8 * 86400, int(time.time()) - 6 * 86400
    kept = ["another program's", ("colingua", "elsewhere", "job", "digest", recent)]
    for name in (*kept, ("colingua", "elsewhere", "job", "digest", old)):
        dask.client.publish_dataset("held", name=name)
    disks = [path.parent for path in dask.scratch.glob("*/dask-scratch-space/global.lock")]
    for folder, suffix in [(toy.project.folder / "build/resume/remote", ".zip")] + [
        (disk / "colingua", ".lock") for disk in disks
    ]:
        folder.mkdir(parents=True, exist_ok=True)
        for name, moment in (("old", old), ("recent", recent)):
            (folder / name).mkdir()
            (folder / name).with_suffix(suffix).touch()
            for path in folder.glob(f"{name}*"):
                os.utime(path, (moment, moment))
    toy.project.set(words={"a": "ant"})
    toy.stage("a").communicate()
    assert set(dask.client.list_datasets()) == set(kept)
    assert [path.name for path in toy.inbox()] == ["recent.zip"]
    left = [len(list(dask.scratch.glob(f"*/*/colingua/{name}"))) for name in ("old", "recent")]
    assert left == [len(disks) - 1, len(disks)]  # each worker tidies up when it starts a job


def test_an_absent_or_lost_scheduler_is_one_message(toy, project, tmp_path):
    hurry = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}
    nowhere = hurry | {"DASK_SCHEDULER_ADDRESS": f"tcp://127.0.0.1:{free_port()}"}
    assert "no scheduler answers at tcp://127.0.0.1" in toy.failure("a", environment=nowhere)
    with cluster(project, tmp_path) as doomed:
        client = toy.stage("a", environment=doomed.environment | {next(iter(hurry)): "5s"})
        until(lambda: len(doomed.client.list_datasets()) == 3)
    error = client.communicate()[1]
    assert client.returncode == 2 and "colingua: lost the scheduler" in error and "Traceback" not in error


def test_with_no_address_a_stage_imports_neither_dask_nor_dvc(toy):
    error = toy.stage("a", environment={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()[1]
    imported = {line.rpartition("|")[2].strip() for line in error.splitlines()}
    assert toy.words() == ["ant1"] and "colingua.errors" in imported and not imported & {"dask", "dvc"}


def test_every_process_listens_on_loopback_alone(dask):
    processes = [psutil.Process(one.pid) for one in (dask.scheduler, *dask.workers)]
    assert {link.laddr.ip for process in processes for link in process.net_connections()} == {"127.0.0.1"}
