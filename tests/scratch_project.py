"""A scratch copy of the project, with a small made-up benchmark that needs no download."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ruamel.yaml import YAML

ROOT = Path(__file__).parents[1]
_BRIEF_STAGE = """
  brief:
    cmd: python ${root}brief_stage.py
    params: [map, pearson, "${root}params.yaml": [seed]]
    deps: ["${root}brief_stage.py"]
    outs:
      - build/runs
      - results/ablations.csv: {cache: false}
      - results/perspectives.csv: {cache: false}
    metrics:
      - results/metrics: {cache: false}
"""


class Project:
    def __init__(self, folder, root=None):
        self.folder, self.root = folder, root or folder

    @classmethod
    def create(cls, folder):
        for name in ("src", "data/paper", "data/antonyms", "data/audit"):
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in (
            "run",
            ".python-version",
            "constraints.txt",
            "dvc.yaml",
            "params.yaml",
            "data.dvc",
            ".gitignore",
            ".dvcignore",
            ".dvc/config",
            ".dvc/.gitignore",
        ):
            (folder / name).parent.mkdir(exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
        project = cls(folder)
        project.run("git", "init", "--initial-branch", "main")
        project.set(languages={}, measure={}, grids={}, datasets={}, benchmarks={}, tuned__benchmarks=[])
        project.set(
            communities={}, paraphrases={}, cluster_sweeps={}, perspectives={}, scoring={}, scorers={}
        )
        return project

    @classmethod
    def create_brief(cls, folder):
        """The real `code` and `track`, with one quick stage in place of all those between them."""
        project = cls.create(folder)
        head, *stages = re.split(r"(?m)^(?=  \w+:$)", (folder / "dvc.yaml").read_text())
        kept = [stage for stage in stages if stage.startswith(("  code:", "  track:"))]
        (folder / "dvc.yaml").write_text("".join([head, *kept, _BRIEF_STAGE]))
        shutil.copy(ROOT / "tests/brief_stage.py", folder)
        (folder / "data.dvc").unlink()
        shutil.rmtree(folder / "data")
        project.set(map=50.0, pearson=0.5, tolerance={"map": 1.0, "pearson": 0.03})
        return project

    def copy(self, folder, leave_out=("tmp",)):
        shutil.copytree(self.folder, folder, symlinks=True, ignore=shutil.ignore_patterns(*leave_out))
        return Project(folder)

    def experiment(self, name):
        return Project(self.folder / "experiments" / name, self.folder)

    def clone(self, folder):
        self.run("git", "clone", ".", str(folder))
        return Project(folder)

    def start(self, *command, environment=None, **options):
        variables = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(self.root / "src"),
            "DVC_SITE_CACHE_DIR": str(self.root / ".dvc/tmp/site"),
            "MLFLOW_TRACKING_URI": "",  # MLflow sets it in the tests' own process
            "COLINGUA_NO_INSTALL": "1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(
            command, cwd=self.folder, env=variables | (environment or {}), **pipes, **options
        )

    def run(self, *command, check=True, **options):
        process = self.start(*command, **options)
        output = process.communicate()
        done = subprocess.CompletedProcess(command, process.returncode, *output)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def repro(self, *targets):
        """The names of the stages that ran."""
        lines = self.run("dvc", "repro", *targets).stdout.splitlines()
        return {line.split("'")[1] for line in lines if line.startswith("Running stage")}

    def commit(self):
        self.run("git", "add", "--all")
        self.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Change")

    def set(self, **changes):
        """Change params.yaml. A double underscore stands for a dot."""
        yaml, path = YAML(typ="safe"), self.folder / "params.yaml"
        params = yaml.load(path)
        for name, value in changes.items():
            *parents, key = name.split("__")
            section = params
            for parent in parents:
                section = section[parent]
            section[key] = value
        yaml.dump(params, path)
