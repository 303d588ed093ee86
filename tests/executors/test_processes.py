"""Other processes find what threads do, are replaced, and end with their host."""

import os
from concurrent.futures import wait

import pytest

from qdiff._errors import UsageError
from qdiff.engine import Engine
from qdiff.executors.processes import ProcessExecutor
from tests.running import descendants, eventually, is_running, without_times_and_paths

pytestmark = pytest.mark.own_process


def test_other_processes_find_what_threads_do(qdiff):
    fuzz = "fuzz", "-b", "toy", "--count", 200, "--seed", 1
    one, two = (qdiff.json(*fuzz, "-j", n, "--out", n, faults="t_conjugated") for n in (1, 2))
    assert one["findings"] and without_times_and_paths(one) == without_times_and_paths(two)


def test_no_process_outlives_a_killed_host(qdiff):
    with qdiff.start("fuzz", "-b", "toy", "-j", 2, "--out", "run", faults="t_conjugated") as host:
        eventually(lambda: list(qdiff.folder.glob("run/*/reproduce.py")))
        others = descendants(host.pid)
        host.kill()
    assert len(others) >= 4
    eventually(lambda: not any(map(is_running, others)))


def _die(_):
    os._exit(1)


def _jobs(engine):
    return engine.pool.jobs


def test_a_process_that_dies_is_replaced():
    with Engine(2) as engine:
        executor = ProcessExecutor(engine, 1)
        lost, kept = executor.submit(_die), executor.submit(_jobs)
        wait([lost, kept])
        executor.close()
    assert isinstance(lost.exception(), UsageError) and kept.result() == 1
