"""No shot is spent by mistake. Every service here is an offline stand-in."""

import json

import pytest

from tests.devices.factories import TOKEN
from tests.devices.remote_lab import (
    bill,
    lab_fixture,  # noqa: F401
)
from tests.running import eventually, program

PAYING = "--submit", "--shot-budget", "5000", "--shots", "100", "--tolerance", "0.3"


def test_a_subclass_of_a_simulator_is_remote(lab):
    assert "needs --submit" in lab("bell.qasm", "-b", "hosted_cirq").stderr and not bill(lab)
    report = lab.json("bell.qasm", "-b", "hosted_cirq", *PAYING)
    assert "PermissionError" in json.dumps(report) and TOKEN not in json.dumps(report)


@pytest.mark.parametrize("device", ["google", "ibm_service", "rigetti"])
def test_a_perfect_device_agrees_on_unmeasured_bits_and_several_registers(lab, device):
    assert (
        lab("uneven.qasm", *["bell.qasm"] * (device != "rigetti"), "-b", device, *PAYING).returncode
        == 0
    )


def test_a_loop_costs_nothing_on_a_sampler(lab):
    text = (
        'OPENQASM 3.0; include "stdgates.inc"; qubit q; bit c; while (!c) { h q; c = measure q; }'
    )
    report = lab.json(lab.write("loop.qasm", text), "-b", "plain_sampler", *PAYING)
    assert report["circuits"][0]["results"][0]["status"] == "unsupported"
    assert report["stats"]["shots_spent"] == 0


@pytest.mark.parametrize(
    ("device", "cancels"), [("queued", False), ("queued", True), ("rigetti", False)]
)
def test_a_job_that_times_out_stops_the_rest_and_is_not_paid_twice(lab, device, cancels):
    command = (
        "uneven.qasm",
        lab.write("x.qasm", program("x q; measure q -> c;")),
        "-b",
        device,
        *PAYING,
    )
    lab.write("queue", "")
    lab.write("cancels" if cancels else "nothing", "")
    ran = lab(*command, "--timeout", "5", "-v")
    assert (ran.returncode, bill(lab)) == (2, [100])
    assert "job-1" in ran.stdout and "not submitted" in ran.stdout
    (lab.folder / "queue").unlink()
    report = lab.json(*command)
    assert (report["exit_status"], report["stats"]["shots_spent"]) == (0, 100 + 100 * cancels)
    assert len(bill(lab)) == 2 + cancels
    assert not list((lab.folder / "cache/jobs").iterdir())


def test_a_killed_run_is_taken_up_again_and_a_finished_one_is_not(lab):
    command = "regress", "bell.qasm", "-b", "queued", *PAYING, "--baseline", "b.toml"
    lab.write("queue", "")
    with lab.start(*command, "--update-baseline") as process:
        eventually(lambda: list(lab.folder.glob("cache/jobs/*.json")))
        process.kill()
    (lab.folder / "queue").unlink()
    assert (lab(*command, "--update-baseline").returncode, bill(lab)) == (0, [100])
    assert (lab(*command).returncode, bill(lab)) == (0, [100, 100])
