"""A device's credentials stay out of every report."""

import pytest

from tests.devices import factories
from tests.devices.local_lab import lab_fixture  # noqa: F401

pytestmark = pytest.mark.own_process


@pytest.mark.parametrize(
    ("name", "said"), [("locked_out", "ValueError"), ("refusing", "Permission")]
)
def test_a_credential_in_an_error_reaches_no_report(qdiff, lab, name, said):
    ran = qdiff(*lab(name), "--submit", "--shot-budget", 10_000, "--json", "-")
    assert ran.returncode == 2
    assert said in ran.stdout + ran.stderr
    assert factories.TOKEN not in ran.stdout + ran.stderr
