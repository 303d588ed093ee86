"""The conformance suite passes only a sound adapter."""

import pytest


@pytest.mark.parametrize(("fault", "status"), [("", 0), ("crz_as_cp", 1), ("reset_skipped", 1)])
def test_the_conformance_suite_tells_a_sound_adapter_from_a_faulty_one(qdiff, fault, status):
    assert qdiff("backends", "--check", "toy", faults=fault).returncode == status
