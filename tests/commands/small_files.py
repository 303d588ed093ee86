"""This module writes the circuits and the suite that many command lines name."""

import pytest

from tests.programs import two

SUITE = 'format = 1\n[[test]]\nname = "flips"\nexpect = { "01" = 1 }\n'


@pytest.fixture(autouse=True)
def files_fixture(shell):
    shell.write(x=two("x q[0];"), hzh=two("h q[0]; z q[0]; h q[0];"), y=two("y q[0];"), s=SUITE)
    shell.write(bad=two("x q[5];"), dynamic=two("reset q[0];"), z=two("z q[0];"))
