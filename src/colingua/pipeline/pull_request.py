"""`./run check BASE`: rerun the light stages that changed, and compare the results with the commit BASE."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import networkx
from dvc.repo import Repo

from colingua.errors import InputError, exit_on_user_error
from colingua.pipeline.comment import Findings, as_markdown
from colingua.pipeline.params import project_root, shared

_SIGN = {"map": 1, "ndcg": 1, "regret": -1}  # the direction in which each measure is better


def check(base: str) -> Findings:
    if subprocess.run(["git", "cat-file", "-e", f"{base}^{{commit}}"], capture_output=True).returncode:
        raise InputError(f"{base} is not a commit of this repository.")
    findings = Findings(base)
    if _json("status", "data.dvc"):  # `dvc repro` would mend this without a word
        findings.failures.append("data/ changed and data.dvc did not. Run ./run and commit data.dvc.")
    _dvc("checkout", "--allow-missing")
    runnable, left_out, absent = _plan()
    for stages in runnable.values():
        rerun = _dvc("repro", "--single-item", *stages)
        print(rerun.stdout, rerun.stderr, file=sys.stderr)
        findings.rerun += [
            line.split("'")[1] for line in rerun.stdout.splitlines() if line.startswith("Running")
        ]
        if rerun.returncode:
            findings.failures.append(
                rerun.stderr[max(rerun.stderr.find("colingua:"), len(rerun.stderr) - 4000, 0) :]
            )
    status = _json("status", *left_out) if left_out else {}
    findings.stale = [name for name, changes in status.items() if _is_stale(changes, absent)]

    findings.params = _changes("params", base)
    # The base's tolerance holds, so that a pull request can't excuse itself.
    before = {key: old for path, key, old, _ in findings.params if path == "params.yaml" and old is not None}
    tolerance = {
        name: before.get(f"tolerance.{name}", now)
        for name, now in shared("tolerance", dict[str, float]).items()
    }
    for path, measure, old, new in _changes("metrics", base):
        allowed = tolerance.get(measure)
        worse = None not in (old, new, allowed) and round(_SIGN[measure] * (old - new), 6) > allowed
        lost = new is None and not findings.params
        findings.metrics.append((path, measure, old, new, worse or lost))
        if worse:
            findings.failures.append(
                f"{path}: {measure} went from {old} to {new}; the tolerance is {allowed}."
            )
        if lost:
            findings.failures.append(f"{path}: {measure} is gone, though no parameter changed.")
    return findings


def _plan() -> tuple[dict[str, list[str]], list[str], list[Path]]:
    """The stages to run, in order and by experiment; those left out; and their absent outputs."""
    graph = Repo().index.graph  # an edge leads from a stage to one that it depends on
    runnable: dict[str, list[str]] = {}
    absent: dict[Any, list[Path]] = {}  # by stage that is left out
    for stage in networkx.topological_sort(graph.reverse()):
        policy = (stage.meta or {}).get("pull_request")
        if stage.is_data_source or policy == "not needed":
            continue
        if policy == "too heavy" or any(absent.get(parent) for parent in graph[stage]):
            absent[stage] = [Path(out.fs_path) for out in stage.outs if not out.exists]
        else:
            runnable.setdefault(stage.relpath, []).append(stage.addressing)
    return (
        runnable,
        [stage.addressing for stage in absent],
        [path for paths in absent.values() for path in paths],
    )


def _is_stale(changes: list[Any], absent: list[Path]) -> bool:
    """An input that is merely absent from this machine, wholly or in part, doesn't make a stage stale."""
    inputs = [
        Path(name).resolve()
        for change in changes
        if isinstance(change, dict)
        for name in change.get("changed deps", {})
    ]
    explained = (
        any(path.is_relative_to(name) or name.is_relative_to(path) for path in absent) for name in inputs
    )
    return "changed command" in changes or not all(explained)


def _changes(kind: str, base: str) -> list[tuple[str, str, Any, Any]]:
    difference = _json(kind, "diff", base)
    return [
        (path, name, change["old"], change["new"])
        for path, changes in sorted(difference.items())
        for name, change in changes.items()
    ]


def _json(*arguments: str) -> dict[str, Any]:
    result = _dvc(*arguments, "--json")
    # DVC only warns when it can't read a revision, and no regression would then be seen.
    if result.returncode or "failed to load" in result.stderr:
        raise InputError(f"dvc {' '.join(arguments[:2])} failed: {result.stderr.strip()}")
    return json.loads(result.stdout)


def _dvc(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["dvc", *arguments], capture_output=True, text=True, cwd=project_root())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="./run check", description=__doc__)
    parser.add_argument("base", help="the commit to compare with, such as origin/main")
    parser.add_argument("--output", type=Path, help="also write the Markdown to this file")
    options = parser.parse_args()
    with exit_on_user_error():
        found = check(options.base)
    print(comment := as_markdown(found))
    if options.output:
        options.output.write_text(comment, "utf-8")
    sys.exit(1 if found.failures else 0)
