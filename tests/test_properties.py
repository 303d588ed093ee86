import pytest
from hypothesis import find, given, settings

import qdiff
from docs.examples.test_adder import test_it_adds_and_cleans_up as adder_property
from qdiff import strategies
from tests.running import HEADER, ROOT

QUICK = settings(deadline=None, derandomize=True, max_examples=15, database=None)
EMPTY = HEADER + "qreg q[2];"
DIRTY = str(ROOT / "docs/examples/adder-dirty.qasm")


def test_the_manuals_property(monkeypatch):
    monkeypatch.chdir(ROOT)
    adder_property()
    with pytest.raises(AssertionError, match="a=1, b=1"):
        qdiff.assert_holds(DIRTY, "zero carry", {"a": 1, "b": 1})


@QUICK
@given(strategies.entangled_states(2), strategies.product_states(2))
def test_states_are_what_they_are_called(entangled, product):
    qdiff.assert_holds(EMPTY, "entangled q", entangled)
    qdiff.assert_holds(EMPTY, "separable q", product)


@QUICK
@given(strategies.circuits(2), strategies.basis_states(2), strategies.observables(2))
def test_a_metamorphic_rule(circuit, state, observable):
    padded = circuit + "h q; h q;"
    qdiff.assert_outcomes(padded, qdiff.probabilities(circuit, state), state, backend="cirq")
    values = [qdiff.expectation(each, observable, state) for each in (circuit, padded)]
    assert values[0] == pytest.approx(values[1], abs=1e-9)


def test_a_circuit_shrinks_to_one_gate():
    small = find(
        strategies.circuits(3),
        lambda e: "000" not in qdiff.probabilities(e),
        settings=settings(QUICK, max_examples=200),
    )
    assert small.endswith("qreg q[3];\nx q[0];\n")


def test_an_appended_rule_and_shots():
    parity = HEADER + "qreg q[2]; qreg flag[1]; cx q[0], flag[0]; cx q[1], flag[0];"
    copy = EMPTY + "cx q[0], q[1];"
    qdiff.assert_holds(copy, "zero flag", "0+", then=parity, backend="cirq", shots=500)
    with pytest.raises(AssertionError):
        qdiff.assert_holds(copy, "zero flag", "++", then=parity, backend="cirq", shots=500)
    with pytest.raises(AssertionError):
        qdiff.assert_outcomes(copy, {"00": 0.7, "11": 0.3}, "0+", backend="cirq", shots=500)
    assert qdiff.expectation(copy, "Z0 - 0.5 X0 X1", "0+") == pytest.approx(-0.5)
