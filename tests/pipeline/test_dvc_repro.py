"""Plain `dvc repro` is the reference."""

import shutil

from scratch_project import Project

STAGES = """
stages:
  copy: {cmd: cp in.txt out.txt, deps: [in.txt], params: [size], outs: [out.txt]}
  twice: {cmd: cat out.txt out.txt > twice.txt, deps: [out.txt], outs: [twice.txt]}
"""
OURS = ["python", "-m", "colingua.pipeline.dvc_repro"]


def test_the_lock_is_dvcs_own_and_is_written_only_for_a_change(tmp_path):
    ours = Project(tmp_path / "ours")
    (ours.folder / ".dvc").mkdir(parents=True)
    settings = "[core]\nanalytics = false\ncheck_update = false\nno_scm = true\n"
    files = {".dvc/config": settings, "dvc.yaml": STAGES, "params.yaml": "size: 1\n", "in.txt": "one\n"}
    for name, text in files.items():
        (ours.folder / name).write_text(text)
    plain, lock = ours.copy(tmp_path / "plain"), ours.folder / "dvc.lock"

    for changes in [{}, {"in.txt": "two\n", "params.yaml": "size: 2\n"}]:
        for project, command in [(ours, OURS), (plain, ["dvc", "repro"])]:
            for name, text in changes.items():
                (project.folder / name).write_text(text)
            project.run(*command)
        assert lock.read_text() == (plain.folder / "dvc.lock").read_text()

    written = lock.stat().st_mtime_ns
    shutil.rmtree(ours.folder / ".dvc/cache")
    (ours.folder / "out.txt").unlink()
    assert "Running stage 'copy'" in ours.run(*OURS).stdout
    assert (ours.folder / "out.txt").read_text() == "two\n" and lock.stat().st_mtime_ns == written

    (ours.folder / "in.txt").unlink()
    assert ours.run(*OURS, check=False).returncode != 0
