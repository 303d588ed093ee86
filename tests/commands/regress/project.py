"""This module makes a folder of circuits with a baseline."""

import pytest

from tests.running import BELL, program

REGRESS = ("regress", "circuits", "-b", "toy", "--baseline", "base.toml")


@pytest.fixture(name="project")
def project_fixture(qdiff):
    """A baseline that accepts one fault."""
    qdiff.write("circuits/bell.qasm", BELL)
    qdiff.write("circuits/t.qasm", program("h q[0]; t q[0];"))
    qdiff.write("circuits/merge.qasm", program("rx(1) q[0]; rx(0.5) q[0];"))
    assert qdiff(*REGRESS, "--update-baseline", faults="t_conjugated").returncode == 0
    return qdiff
