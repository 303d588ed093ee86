"""A real Dask scheduler with two worker processes, all on 127.0.0.1."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys

import pytest

from tests.conftest import PLANTED
from tests.running import (
    BELL,
    descendants,
    eventually,
    is_running,
    program,
    without_times_and_paths,
)

pytestmark = pytest.mark.own_process

FAULTS = "t_conjugated,merge_subtracts"
FUZZ = ("fuzz", "-b", "toy", "--seed", 2, "--count", 120)
LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextlib.contextmanager
def dask(*arguments, **env):
    command = [sys.executable, "-m", "dask", *map(str, arguments), *LOCAL]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env={**os.environ, "TOY_FAULTS": FAULTS, **env}, **quiet) as it:
        try:
            yield it
        finally:
            it.kill()


def worker(address, **env):
    return dask("worker", address, "--no-nanny", "--nthreads", 1, **env)


@pytest.fixture
def address(tmp_path):
    note = tmp_path / "scheduler.json"
    with dask("scheduler", "--port", 0, "--scheduler-file", note):
        eventually(lambda: note.exists() and note.read_text().endswith("}"))
        yield json.loads(note.read_text())["address"]


def test_a_cluster_gives_what_a_local_run_does_even_if_a_worker_dies(qdiff, address):
    local = without_times_and_paths(qdiff.json(*FUZZ, faults=FAULTS))
    qdiff.write("files/t.qasm", program("h q[0]; t q[0];"))
    for index in range(4):
        qdiff.write(f"files/{index}.qasm", BELL if index else "nonsense")
    regress = ("regress", "files", "-b", "toy")
    local_sweep = without_times_and_paths(qdiff.json(*regress, faults=FAULTS))
    with worker(address) as doomed, worker(address) as survivor:
        with qdiff.start(*FUZZ, "--scheduler", address, "--json", "r.json", faults=FAULTS) as run:
            assert run.stdout.readline()  # a first finding: the work is under way
            orphans = eventually(lambda: descendants(doomed.pid))
            assert run.poll() is None
            doomed.kill()
            run.communicate(timeout=300)
        assert without_times_and_paths(json.loads((qdiff.folder / "r.json").read_text())) == local
        remote_sweep = qdiff.json(*regress, "--scheduler", address, faults=FAULTS)
        assert without_times_and_paths(remote_sweep) == local_sweep
        assert eventually(lambda: not any(map(is_running, orphans + descendants(survivor.pid))), 10)


def test_a_worker_with_another_version_is_refused(qdiff, address, tmp_path):
    other = shutil.copytree(PLANTED, tmp_path / "other")
    metadata = other / "toysdk-1.0.dist-info" / "METADATA"
    metadata.write_text(metadata.read_text().replace("Version: 1.0", "Version: 1.1"))
    with worker(address, PYTHONPATH=str(other)):
        ran = qdiff(*FUZZ, "--scheduler", address)
    assert ran.returncode == 2
    assert "a Dask worker has toysdk 1.1, and here it is 1.0" in ran.stderr


def test_an_unreachable_scheduler_is_named(qdiff):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        ran = qdiff(*FUZZ, "--scheduler", address)
    assert ran.returncode == 2
    assert f"cannot reach a Dask scheduler at {address}" in ran.stderr
