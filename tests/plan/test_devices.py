"""A circuit is compiled for a device, and runs unless noise would drown it."""

import importlib.util

import pytest

from tests.devices.local_lab import (
    lab_fixture,  # noqa: F401
    results,
)
from tests.running import program


@pytest.mark.skipif(
    not importlib.util.find_spec("qiskit_ibm_runtime"), reason="the extra `ibm` is not installed"
)
def test_a_fake_ibm_device_is_local_and_agrees(qdiff, lab):
    (result,) = results(qdiff.json(*lab("ibm")))
    assert (result["status"], result["device"]["remote"]) == ("agree", False)


def test_cirq_compiles_for_the_device_that_a_sampler_names(qdiff, lab):
    (result,) = results(qdiff.json(*lab("cirq_grid", more="local = true")))
    assert (result["status"], result["device"]["two_qubit_gates"]) == ("agree", 2)


def test_a_fault_is_found_and_a_deep_circuit_is_not_run(qdiff, lab):
    qdiff.write("deep.qasm", program("cx q[0], q[1]; ry(1) q[1]; cx q[1], q[2]; t q[2];" * 150))
    report = qdiff.json(*lab("flipping", more="local = true"), "deep.qasm")
    (wrong,), (deep,) = results(report), results(report, 1)
    assert (wrong["status"], wrong["stage"]) == ("differ", "simulate")
    assert [each["confirmed"] for each in report["findings"]] == [True]
    assert (deep["status"], deep["device"]["shots_spent"]) == ("inconclusive", 0)
    assert report["stats"]["shots_saved"] == 4096
