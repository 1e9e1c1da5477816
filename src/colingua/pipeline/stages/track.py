"""Give every record a finished MLflow run. Stages that were skipped or restored have records too."""

import os
from pathlib import Path

from filelock import FileLock

from colingua.corpora.writing import write_text
from colingua.pipeline.params import own, project_root
from colingua.pipeline.records import content_keys


def run() -> None:
    name, folders = own("name", str), content_keys()
    home = project_root() / "mlruns"
    database, stamp = home / "mlflow.db", home / f"{name}.checked"
    server = os.environ.get("MLFLOW_TRACKING_URI")
    home.mkdir(exist_ok=True)
    with FileLock(home / "mlflow.lock"):
        if server or not stamp.exists() or stamp.read_text() != _state(database, folders):
            from colingua.pipeline.tracking import log_missing  # half of an unchanged rerun's time

            views = log_missing(server or f"sqlite:///{database}", None if server else home, name, folders)
            write_text(
                home / f"{name}.views", "".join(f"{name} {view}: {path}\n" for view, path in views.items())
            )
            stamp.write_text("" if server else _state(database, folders))
        write_text(home / f"{name}.logged", "".join(f"{key}\n" for key in folders))


def _state(database: Path, folders: dict[str, Path]) -> str:
    return "\n".join([str(database.stat().st_mtime_ns) if database.exists() else "", *folders])
