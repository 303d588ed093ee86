"""A rerun takes from the cache what has not changed, and nothing else."""

import os
import py_compile
import shutil
import sys
import time
from pathlib import Path

import pytest

from qdiff.run import identity
from tests.running import BELL, ROOT, program, without_times_and_paths

REGRESS = "regress a.qasm b.qasm -b toy -j 1"


@pytest.fixture
def rerun(shell, tmp_path, monkeypatch):
    """Runs a command on a copy of the toy SDK, which a test may edit, as a new process would."""
    skipped = shutil.ignore_patterns("sitecustomize.py", "real", "__pycache__")
    shutil.copytree(ROOT / "tests" / "planted", tmp_path / "sdk", ignore=skipped)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "sdk"))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setenv("QDIFF_CACHE", str(tmp_path / "the-cache"))
    real = identity._digest_of
    # Other tests link the installed files into new environments, which counts as a change.
    monkeypatch.setattr(identity, "_digest_of", lambda e: real(e) if str(tmp_path) in e else b"")
    shell.write(**{"a.qasm": BELL, "b.qasm": program("h q[0]; t q[0]; h q[0];")})

    def run(line=REGRESS):
        monkeypatch.setattr(identity, "_STARTED", time.time_ns())
        return shell.json(line)

    return run


def cached(report):
    return report["stats"]["cached"]


def test_a_rerun_pays_only_for_the_circuit_that_changed(rerun, shell):
    first, second = rerun(), rerun()
    counts = [len(each["results"]) for each in first["circuits"]]
    assert (cached(first), cached(second), second["stats"]["executions"]) == (0, sum(counts), 0)
    assert shell(REGRESS) == 0 and f"{sum(counts)} results from the cache" in shell.out
    assert without_times_and_paths(first | {"stats": {}}) == without_times_and_paths(
        second | {"stats": {}}
    )
    shell.write(**{"b.qasm": program("h q[0]; t q[1]; h q[0];")})
    assert cached(rerun()) == counts[0]


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(rerun, tmp_path):
    line, path = f"{REGRESS} --no-deep", tmp_path / "sdk" / "toysdk" / "simulator.py"
    assert rerun(line)["exit_status"] == 0
    before = path.stat()
    path.write_text(path.read_text().replace("else np.pi / 4", "else np.pi / 5"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    for _ in range(2):  # a new failure is never kept
        assert rerun(line)["findings"][0]["confirmed"]


def test_bytecode_that_hid_an_edit_leaves_no_pass_behind(rerun, tmp_path):
    line, path = f"{REGRESS} --no-deep", tmp_path / "sdk" / "toysdk" / "simulator.py"
    before = path.stat()
    py_compile.compile(path, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    time.sleep(0.05)  # the file system's clock is coarse
    path.write_text(path.read_text().replace("else np.pi / 4", "else np.pi / 5"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert rerun(line)["exit_status"] == 0
    shutil.rmtree(path.with_name("__pycache__"))
    assert rerun(line)["exit_status"] == 1


@pytest.mark.parametrize("switch", [Path.symlink_to, lambda way, folder: folder.rename(way)])
def test_a_way_that_is_switched_during_a_run_gives_no_identity(tmp_path, monkeypatch, switch):
    (tmp_path / "other" / "lib").mkdir(parents=True)
    (tmp_path / "other" / "lib" / "sdk.py").touch()
    monkeypatch.setattr(identity, "_STARTED", time.time_ns())
    time.sleep(0.05)
    switch(tmp_path / "current", tmp_path / "other")
    with pytest.raises(identity._Unknowable):
        identity._digest_of(str(tmp_path / "current" / "lib"))


def test_nothing_is_taken_where_anything_else_may_differ(rerun, tmp_path, monkeypatch):
    line = f"{REGRESS} --no-deep"
    assert (cached(rerun(line)), cached(rerun(line))) == (0, 2)
    assert cached(rerun(f"{line} --seed 1")) == cached(rerun(f"{line} --no-cache")) == 0
    monkeypatch.setenv("TOY_FAULTS", "chatter")
    assert cached(rerun(line)) == 0


@pytest.mark.parametrize("name", ["sitecustomize.py", "mine.pth"])
def test_nothing_is_taken_where_python_runs_code_of_the_users(rerun, tmp_path, name):
    (tmp_path / "sdk" / name).write_text("import os\n")
    assert [cached(rerun(f"{REGRESS} --no-deep")) for _ in range(2)] == [0, 0]


def test_a_program_that_was_named_has_no_identity(rerun, tmp_path):
    wrapper = tmp_path / "python"
    wrapper.write_text(f'#!/bin/sh\nPYTHONPATH="{tmp_path}/sdk" exec "{sys.executable}" "$@"\n')
    wrapper.chmod(0o755)
    line = f"regress a.qasm -b toy@{wrapper} --no-deep"
    assert [(e["exit_status"], cached(e)) for e in (rerun(line), rerun(line))] == [(0, 0)] * 2


def test_the_users_code_is_run_each_time(rerun, shell):
    shell.write(
        **{
            "mine.py": "import pyquil\ndef keep(program): return program\n"
            "def circuit(): return pyquil.Program('H 0')\n"
        }
    )
    line = "regress a.qasm mine.py:circuit -b pyquil -b pyquil+pass,name=mine.keep -j 1"
    assert (cached(rerun(line)), cached(rerun(line))) == (0, 1)
