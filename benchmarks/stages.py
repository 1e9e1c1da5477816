"""`python benchmarks/stages.py [FOLDER]`: time each kind of stage at the sample's size and at ten times it.

The stages run one by one without DVC, in a project under FOLDER. A second call goes on where the first
stopped, and runs any stage again whose file under FOLDER/*/timings was deleted.
"""

import json
import shutil
import sys
from pathlib import Path

import networkx as nx
import pandas as pd
from dvc.repo import Repo
from larger_sample import enlarge
from ruamel.yaml import YAML
from watch import cost_of

ROOT = Path(__file__).parents[1]
SIZES = [1, 10]
# Further languages, tables and feature sets only repeat a stage.
KEPT = {
    "languages": ["deu", "eng"],
    "datasets": ["sentiment-eng", "parsing-eng"],
    "communities": ["eng", "jpn"],
    "benchmarks": ["own-sentiment"],
    "ablations": ["langrank", "langrank+prag"],
}
TRIALS = 2


def make_project(folder: Path, size: int) -> None:
    shutil.copytree(ROOT / "data", folder / "data")
    for name in ("dvc.yaml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    yaml = YAML(typ="safe")
    params = json.loads(json.dumps(yaml.load(ROOT / "params.yaml")))  # no two keys share a block any more
    for key, names in KEPT.items():
        params[key] = {name: params[key][name] for name in names}
    params["sweep"]["trials"] = TRIALS
    if size > 1:
        enlarge(folder, params, size)
    yaml.dump(params, folder / "params.yaml")
    Repo.init(str(folder), no_scm=True)


def time_stages(folder: Path, size: int) -> pd.DataFrame:
    if not (folder / ".dvc").exists():
        shutil.rmtree(folder, ignore_errors=True)
        make_project(folder, size)
    (folder / "timings").mkdir(exist_ok=True)
    graph = Repo(str(folder)).index.graph.reverse()
    rows = []
    for stage in nx.lexicographical_topological_sort(graph, key=str):
        if not (path := folder / "timings" / stage.name).exists():
            for output in stage.outs:
                if not output.persist:
                    output.remove()
            shutil.rmtree(folder / "build/resume", ignore_errors=True)
            path.write_text(json.dumps(cost_of(*stage.cmd.split()[2:], folder=folder)._asdict()))
            print(f"{size}x {stage.name}: {path.read_text()}", flush=True)
        kind, *arguments = stage.cmd.split()[3:]
        task = [word for word in arguments if word in ("sentiment", "parsing")]
        rows.append({"stage": " ".join([kind, *task]), **json.loads(path.read_text())})
    return pd.DataFrame(rows).groupby("stage", sort=False)[["seconds", "megabytes"]].max()


if __name__ == "__main__":
    scratch = Path(sys.argv[1] if sys.argv[1:] else ROOT / "build/stage-timings").resolve()
    tables = [time_stages(scratch / f"{size}x", size).add_suffix(f"_{size}x") for size in SIZES]
    pd.concat(tables, axis=1).sort_index(axis=1).round(1).to_csv(ROOT / "benchmarks/stages.csv")
