"""A worker is held to its memory, and only to the time in which it could run."""

import os
import signal
import threading
import time

import psutil
import pytest

from qdiff.checks import Case
from qdiff.workers import clock, parse_route
from qdiff.workers.clock import PastMemoryCap, WorkerClock
from tests.running import BELL, descendants, eventually, program
from tests.workers.idle import workers_of

TOY = parse_route("toy")
CZ = program("h q[0]; cz q[0], q[1];")


def test_time_in_which_a_worker_did_not_run_is_not_counted(toy):
    asker = toy(timeout=0.3, second_chance=False)
    (worker,) = workers_of(asker.engine)
    os.kill(worker, signal.SIGSTOP)
    threading.Timer(1.5, os.kill, (worker, signal.SIGCONT)).start()
    assert asker.examine(Case.of_text(BELL), TOY).status == "agree"


def test_a_worker_that_never_gets_to_run_is_given_up_on(toy, monkeypatch):
    monkeypatch.setattr(clock, "_LEAST_WAIT", 0.5)
    asker = toy(timeout=0.01, second_chance=False, mode="exact")
    os.kill(*workers_of(asker.engine), signal.SIGSTOP)
    assert "no time to run" in asker.examine(Case.of_text(BELL), TOY).message


def test_a_paused_command_goes_on(qdiff):
    arguments = qdiff.write("a.qasm", CZ), "-b", "toy", "--timeout", 3, "--mode", "exact"
    with qdiff.start(*arguments, faults="slow_on_cz") as process:
        worker = eventually(lambda: descendants(process.pid))[0]
        eventually(lambda: (qdiff.folder / "working").exists())
        for number, pause in ((signal.SIGSTOP, 4), (signal.SIGCONT, 0)):
            for pid in (process.pid, worker):
                psutil.Process(pid).send_signal(number)
            time.sleep(pause)
        assert process.wait() == 0


@pytest.mark.parametrize("fault", ["hang_on_cz", "spin_on_cz"])
def test_a_true_hang_is_still_one(toy, fault):
    asker = toy(fault, timeout=0.3, mode="exact")
    assert asker.examine(Case.of_text(CZ), TOY).status == "timeout"
    assert asker.engine.sender.executions == 2


def test_memory_is_capped_where_the_system_does_not_do_it():
    WorkerClock(os.getpid(), 60, 2**40).tick()
    with pytest.raises(PastMemoryCap):
        WorkerClock(os.getpid(), 60, 2**20).tick()
