"""No shot is spent by mistake. Every service here is an offline stand-in."""

import json

import pytest

from tests.devices.factories import TOKEN
from tests.running import BELL, HEADER, ROOT, Qdiff, eventually, program

SDKS = {
    **dict.fromkeys(
        ["hosted_cirq", "plain_sampler", "google", "miscompiling_cirq", "noisier_cirq"], "cirq"
    ),
    "queued": "qiskit",
    "ibm_service": "qiskit",
    "rigetti": "pyquil",
}
PAYING = "--submit", "--shot-budget", "5000", "--shots", "100", "--tolerance", "0.3"
UNEVEN = (
    HEADER + "qreg q[3]; creg a[1]; creg b[3]; x q[0]; measure q[0] -> b[2]; measure q[1] -> a[0];"
)


class Configured(Qdiff):
    def start(self, *arguments, **more):
        return super().start(*arguments, "--config", "qdiff.toml", **more)


@pytest.fixture
def lab(tmp_path, monkeypatch):
    qdiff = Configured(tmp_path)
    monkeypatch.setenv("QDIFF_CACHE", str(qdiff.folder / "cache"))
    qdiff.write(
        "lab.py",
        f"import sys\nsys.path.append({str(ROOT)!r})\nfrom tests.devices.services import *\n",
    )
    tables = (
        f'[backends.{name}]\nsdk = "{sdk}"\nfactory = "lab:{name}"\n'
        + "local = true\n" * ("misc" in name)
        for name, sdk in SDKS.items()
    )
    qdiff.write("qdiff.toml", "".join(tables))
    qdiff.write("bell.qasm", BELL)
    qdiff.write("uneven.qasm", UNEVEN)
    return qdiff


def bill(lab):
    path = lab.folder / "bill.txt"
    return list(map(int, path.read_text().split())) if path.exists() else []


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


def test_calibration(lab):
    learn = "calibrate", "--out", "c.json", "--circuits", "40", "--qubits", "3", "-b"
    assert "needs --submit" in lab(*learn, "plain_sampler").stderr and not bill(lab)
    assert lab(*learn, "miscompiling_cirq").returncode == 0
    body = "x q[0]; cx q[0], q[1];" + "cx q[1], q[2]; t q[2];" * 7
    deep = lab.write("deep.qasm", program(body + "\n// qdiff: assert q == 7\nmeasure q -> c;"))
    suite = lab.write("s.toml", 'format = 1\n[[test]]\nexpect = { "111" = 1 }\n')
    plain = "-b", "miscompiling_cirq"
    filtered = *plain, "--calibration", "c.json"
    assert "skipped" in lab(deep, *plain).stdout
    (result,) = lab.json(deep, *filtered)["circuits"][0]["results"]
    shares = result["device"]["filtering"]["outcomes"][0]
    assert result["status"] == "agree" and shares["raw"] < 0.8 < 0.9 < shares["filtered"]
    commands = [("diff", deep), ("regress", deep), ("test", deep), ("test", deep, suite)]
    assert [lab(*each, *filtered).returncode for each in commands[1:]] == [0] * 3
    lab.write("faulty", "")
    assert [lab(*each, *filtered).returncode for each in commands] == [1] * 4
    assert (
        "went to 3"
        in lab(lab.write("w.qasm", program("h q; measure q -> c;", 4)), *filtered).stdout
    )
    assert "no such device" in lab(deep, "-b", "noisier_cirq", "--calibration", "c.json").stderr
    stored = json.loads((lab.folder / "c.json").read_text())
    lab.write("c.json", json.dumps({**stored, "error_scale": 9.0}))
    assert "damaged" in lab(deep, *filtered).stderr
