"""A release's interpreter is built once. Tiny wheels stand in for Cirq."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from qdiff.envs import find_interpreter, list_environments
from tests.envs.support import (
    imported,
    index_fixture,  # noqa: F401
)

pytestmark = pytest.mark.usefixtures("index")


def test_a_release_gets_the_packages_of_its_day_and_is_then_cached(monkeypatch):
    told = []
    python = find_interpreter("cirq", "1.3", told.append)
    assert told == ["building an environment for cirq@1.3.0"]
    (environment,) = list_environments()
    assert (environment.spec, environment.usable) == ("cirq@1.3.0", True)
    assert environment.packages == {"cirq-core": "1.3.0", "ply": "3.0"}
    assert environment.size > 0
    assert list(environment.path.rglob("ply/__pycache__/yacc.*.pyc"))
    monkeypatch.delattr(subprocess, "Popen")
    assert find_interpreter("cirq", "1.3.0") == python


def test_latest_is_asked_anew_and_falls_back_on_the_cache(index):
    assert imported("latest") == "1.4.0 3.1"
    index.publish("cirq-core", "1.10.0", "2023-01-01")
    index.publish("cirq-core", "2.0.0rc1", "2023-02-01")
    assert imported("latest") == "1.10.0 3.1"
    index.stop()
    told = []
    assert imported("latest", told.append) == "1.10.0 3.1"
    assert "cannot be reached" in told[0]


def test_threads_share_one_build():
    told = []
    with ThreadPoolExecutor(3) as threads:
        assert set(threads.map(imported, ["1.3.0"] * 3, [told.append] * 3)) == {"1.3.0 3.0"}
    assert sum(text.startswith("building") for text in told) == 1


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_run_that_is_cut_short_is_finished_by_the_one_that_waits(index, tmp_path, ending):
    reached = tmp_path / "reached"
    stall_once = f"import os, time\nif not os.path.exists({str(reached)!r}):\n"
    stall_once += f"    os.mkdir({str(reached)!r}); time.sleep(60)"
    index.publish("cirq-core", "1.5.0", "2023-01-01", source=stall_once)
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    script += "from qdiff.envs import *; find_interpreter('cirq', '1.5.0')"
    told = []
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True) as first:
        while not reached.exists():
            assert first.poll() is None
            time.sleep(0.02)
        assert [environment.usable for environment in list_environments()] == [False]

        def cut_short_when_waiting(text):
            told.append(text.split()[0])
            if text.startswith("waiting"):
                os.killpg(first.pid, ending)

        assert imported("1.5.0", cut_short_when_waiting) == "1.5.0 3.1"
    assert told == ["waiting", "building"]


@pytest.mark.parametrize("damage", ["python", "marker"])
def test_a_damaged_environment_is_rebuilt(tmp_path, damage):
    python = Path(find_interpreter("cirq", "1.3.0"))
    if damage == "python":
        python.unlink()
        python.symlink_to(tmp_path / "uninstalled")
    else:
        next(python.parents[1].glob("*.json")).write_text('{"format": 1')
    assert not list_environments()[0].usable
    assert imported("1.3.0") == "1.3.0 3.0"
    assert list_environments()[0].usable
