"""The Python interface and the pytest plug-in."""

import subprocess
import sys

import pytest

import qdiff
from tests.running import BELL, program, without_times_and_paths


def test_diff_takes_text_and_paths_and_gives_what_the_command_gives(tmp_path, request):
    path = tmp_path / "a.qasm"
    path.write_text(BELL)
    report = qdiff.diff([BELL, path, "qreg;"], backends="toy")
    assert [each.verdict for each in report.circuits] == ["agree", "agree", "invalid"]
    command = request.getfixturevalue("qdiff").json(path, "-b", "toy")
    ours = qdiff.diff(str(path), backends=["toy"]).to_json()
    assert without_times_and_paths(ours) == without_times_and_paths(command)


@pytest.mark.parametrize("wrong", [{"backends": "nothing"}, {"shots": -1}, {"circuit": 5}])
def test_wrong_usage_raises(wrong):
    with pytest.raises(qdiff.UsageError):
        qdiff.diff(**{"circuit": BELL, **wrong})


def test_assert_agree_shares_workers_and_shows_the_table(tmp_path, monkeypatch):
    monkeypatch.setenv("TOY_FAULTS", "ry_sign")
    (tmp_path / "test_mine.py").write_text(
        f"""
import os, pathlib, sys, qdiff

def workers():
    tasks = pathlib.Path(f"/proc/{{os.getpid()}}/task").glob("*/children")
    return sorted(pid for task in tasks for pid in task.read_text().split())

def test_loading_the_plug_in_costs_nothing():
    assert "qdiff._pytest_plugin" in sys.modules and "qdiff.compare" not in sys.modules

def test_workers_stay():
    qdiff.assert_agree({BELL!r}, backends="toy")
    before = workers()
    qdiff.assert_agree({BELL!r}, backends="toy", shots=10)
    assert workers() == before

def test_fails():
    qdiff.assert_agree({program("ry(1) q[0];")!r}, backends="toy")
"""
    )
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed, 2 passed" in printed
    assert "backend  version  status  distance" in printed
