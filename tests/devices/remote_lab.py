"""This module configures the offline stand-ins of `services`, and reads their bill."""

import pytest

from tests.running import BELL, HEADER, ROOT, Qdiff

SDKS = {
    **dict.fromkeys(
        ["hosted_cirq", "plain_sampler", "google", "miscompiling_cirq", "noisier_cirq"], "cirq"
    ),
    "queued": "qiskit",
    "ibm_service": "qiskit",
    "rigetti": "pyquil",
}
UNEVEN = (
    HEADER + "qreg q[3]; creg a[1]; creg b[3]; x q[0]; measure q[0] -> b[2]; measure q[1] -> a[0];"
)


class Configured(Qdiff):
    def start(self, *arguments, **more):
        return super().start(*arguments, "--config", "qdiff.toml", **more)


@pytest.fixture(name="lab")
def lab_fixture(tmp_path, monkeypatch):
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
