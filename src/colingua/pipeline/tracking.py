"""Log records to MLflow, each exactly once."""

import logging
import subprocess
import time
from importlib.metadata import version
from pathlib import Path

import mlflow
from mlflow.entities import Dataset, DatasetInput, Metric, Param, RunStatus
from mlflow.models import infer_signature
from tqdm import tqdm

from colingua.pipeline import mlflow_model
from colingua.pipeline.frames import read_table
from colingua.pipeline.records import ARTIFACTS, MODEL, MODEL_INPUT, RECORD, Child, Record
from colingua.pipeline.views import save_views
from colingua.ranking.scorers import load_ranker

_KEY = "colingua.content"


def log_missing(
    uri: str, artifacts: Path | None, experiment: str, folders: dict[str, Path]
) -> dict[str, str]:
    """Log the records that lack a finished run. Returns each view's address within the UI."""
    logging.getLogger("mlflow").setLevel(logging.ERROR)
    mlflow.set_tracking_uri(uri)
    client = mlflow.MlflowClient()
    experiment_id = _experiment_id(client, experiment, artifacts)
    for run_id in _unfinished(client, experiment_id):
        client.set_terminated(run_id, RunStatus.to_string(RunStatus.KILLED))
        client.delete_run(run_id)

    logged = {run.data.tags[_KEY] for run in _search(experiment_id, f"tags.`{_KEY}` != ''")}
    records = {key: Record.model_validate_json((path / RECORD).read_bytes()) for key, path in folders.items()}
    missing, origin = [key for key in records if key not in logged], _origin()
    # The UI shows the newest hundred runs, so sweeps go first and their trials crowd nothing out.
    missing.sort(key=lambda key: not records[key].children)
    for key in tqdm(missing, desc="MLflow", unit="run", leave=False, delay=2, disable=None):
        _log(client, experiment_id, records[key], folders[key], origin | {_KEY: key})
    print(f"MLflow: {len(missing)} new runs, {len(records) - len(missing)} there already.")
    return save_views(client, experiment_id, records.values())


def _experiment_id(client: mlflow.MlflowClient, name: str, artifacts: Path | None) -> str:
    experiment = client.get_experiment_by_name(name)
    if experiment is None:
        kind = {"mlflow.experimentKind": "custom_model_development"}
        return client.create_experiment(name, (artifacts / name).as_uri() if artifacts else None, kind)
    if experiment.lifecycle_stage == "deleted":
        client.restore_experiment(experiment.experiment_id)
    return experiment.experiment_id


def _unfinished(client: mlflow.MlflowClient, experiment_id: str) -> list[str]:
    """Our runs that a crash cut short, each after its children."""
    run_ids = []
    for run in _search(experiment_id, f"tags.`{_KEY}` != '' and attributes.status != 'FINISHED'"):
        children = _search(experiment_id, f"tags.`mlflow.parentRunId` = '{run.info.run_id}'")
        run_ids += [found.info.run_id for found in [*children, run]]
    return run_ids


def _search(experiment_id: str, condition: str) -> list[mlflow.entities.Run]:
    return mlflow.search_runs([experiment_id], condition, output_format="list")


def _log(
    client: mlflow.MlflowClient, experiment_id: str, record: Record, folder: Path, tags: dict[str, str]
) -> None:
    tags = (
        tags
        | record.tags
        | {"view": record.view}
        | {f"sha256.{name}": digest for name, digest in record.data.items()}
    )
    with mlflow.start_run(experiment_id=experiment_id, run_name=record.name, tags=tags) as run:
        run_id, started = run.info.run_id, run.info.start_time
        _log_values(client, run_id, record)
        datasets = [Dataset(name, digest[:16], "local", "{}") for name, digest in record.data.items()]
        client.log_inputs(run_id, [DatasetInput(dataset) for dataset in datasets])
        if (folder / ARTIFACTS).is_dir():
            client.log_artifacts(run_id, str(folder / ARTIFACTS))
        if (folder / MODEL).exists():
            _log_ranker(folder)
        for child in record.children:
            # Dated well before their parent, which keeps the table's first page for the parents.
            child_tags = {"mlflow.parentRunId": run_id}
            child_id = client.create_run(
                experiment_id, started - 3_600_000, child_tags, child.name
            ).info.run_id
            _log_values(client, child_id, child)
            client.set_terminated(child_id, end_time=started - 3_600_000)


def _log_values(client: mlflow.MlflowClient, run_id: str, values: Child) -> None:
    now = int(time.time() * 1000)
    metrics = [Metric(name, value, now, 0) for name, value in values.metrics.items()]
    client.log_batch(run_id, metrics, [Param(name, str(value)) for name, value in values.params.items()])


def _log_ranker(folder: Path) -> None:
    example = read_table(folder / MODEL_INPUT)
    mlflow.pyfunc.log_model(
        name="ranker",
        loader_module=mlflow_model.__name__,
        data_path=str(folder / MODEL),
        signature=infer_signature(example, load_ranker(folder / MODEL).predict(example)),
        input_example=example,
        pip_requirements=[
            f"{name}=={version(name)}" for name in ("mlflow", "lightgbm", "pandas", "pydantic")
        ],
    )


def _origin() -> dict[str, str]:
    def git(*arguments: str) -> str:
        return subprocess.run(["git", *arguments], capture_output=True, text=True).stdout.strip()

    commit = git("rev-parse", "--verify", "--quiet", "HEAD")
    dirty = bool(git("status", "--porcelain", "--untracked-files=no"))
    return (
        {"mlflow.source.git.commit": commit, "mlflow.source.git.dirty": str(dirty).lower()} if commit else {}
    )
