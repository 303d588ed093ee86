"""This module configures the devices of `factories`, and reads their results."""

import shutil

import pytest

from tests.devices import factories
from tests.running import program

SDKS = {"noisy_cirq": "cirq", "cirq_grid": "cirq", "mixed": "pennylane", "pyqvm": "pyquil"}
# Not symmetric, and with a gate between qubits that are not neighbours.
SHALLOW = program("ry(1) q[0]; cx q[0], q[2]; x q[1]; x q[2]; measure q -> c;")


@pytest.fixture(name="lab")
def lab_fixture(qdiff):
    def configure(*names, more=""):
        tables = (
            f'[backends.{name}]\nsdk = "{SDKS.get(name, "qiskit")}"\n'
            f'factory = "factories:{name}"\n{more}\n'
            for name in names
        )
        qdiff.write("qdiff.toml", "".join(tables))
        backends = (word for name in names for word in ("-b", name))
        return [qdiff.write("a.qasm", SHALLOW), *backends, "--config", "qdiff.toml"]

    shutil.copy(factories.__file__, qdiff.folder)
    return configure


def results(report, circuit=0):
    return report["circuits"][circuit]["results"]
