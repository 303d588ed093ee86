"""`check_pass` holds a function or a pass manager to what it promises."""

import pytest
from qiskit import QuantumCircuit
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import InverseCancellation

import qdiff as api


def drop_last_phases(circuit: QuantumCircuit):
    from qiskit.transpiler.passes import RemoveDiagonalGatesBeforeMeasure

    return RemoveDiagonalGatesBeforeMeasure()(circuit)


def test_check_pass_holds_a_pass_to_what_it_promises():
    api.check_pass(PassManager([InverseCancellation()]), count=20, static=True)
    needs = {"count": 20, "takes": ["h", "t"]}
    api.check_pass(lambda c: drop_last_phases(c), sdk="qiskit", keeps="outcomes", **needs)
    with pytest.raises(AssertionError, match="wrong result at compile"):
        api.check_pass(drop_last_phases, **needs)


def test_a_stated_error_excuses_no_larger_one():
    def tilted(angle):
        def tilt(circuit: QuantumCircuit):
            front = circuit.copy_empty_like()
            front.ry(angle, 0)
            return front.compose(circuit)

        return tilt

    api.check_pass(tilted(1e-5), count=10, error=1e-4, takes=["h", "cx"])
    with pytest.raises(AssertionError, match="wrong result at compile"):
        api.check_pass(tilted(0.05), count=10, error=1e-4, takes=["h", "cx"])
