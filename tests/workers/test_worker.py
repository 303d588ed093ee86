"""A worker's stray output, or its end by a signal, is no fault of its SDK."""

import os
import signal

import pytest

from qdiff.checks import Case
from qdiff.workers import parse_route
from tests.running import BELL, program
from tests.workers.idle import workers_of

TOY = parse_route("toy")
CZ = program("h q[0]; cz q[0], q[1];")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL, signal.SIGINT, signal.SIGSEGV])
def test_a_worker_that_is_ended_once_is_replaced(toy, number):
    asker = toy()
    os.kill(*workers_of(asker.engine), number)
    assert asker.examine(Case.of_text(BELL), TOY).status == "agree"


def test_a_worker_that_is_ended_each_time_blames_nobody_and_spoils_no_baseline(qdiff):
    options = qdiff.write("a.qasm", CZ), qdiff.write("b.qasm", BELL), "-b", "toy", "--no-deep"
    update = "--baseline", "base.toml", "--update-baseline"
    report = qdiff.json("regress", *options, "-b", "pyquil", *update, faults="killed_on_cz")
    result = report["circuits"][0]["results"][0]
    assert (result["status"], report["findings"], report["exit_status"]) == ("inconclusive", [], 2)
    assert result["reason"] == "interrupted"
    assert not (qdiff.folder / "base.toml").exists()


def test_stray_output_changes_nothing(qdiff):
    assert (
        qdiff.json(qdiff.write("a.qasm", BELL), "-b", "toy", faults="chatter")["exit_status"] == 0
    )
