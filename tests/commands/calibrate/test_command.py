"""`qdiff calibrate` learns a device's noise, and the other commands take it out."""

import json

from tests.devices.remote_lab import (
    bill,
    lab_fixture,  # noqa: F401
)
from tests.running import program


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
