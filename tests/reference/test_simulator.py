"""The simulator is held to small cases whose outcomes are worked out here."""

from math import sqrt

import numpy as np
import pytest

from qdiff.ir.compact import prepare
from qdiff.reference import EndlessLoop, OutOfReach, simulate
from tests.qasm.support import outcomes, read3

TWO = "qubit[2] q; bit[2] c;\n"


def run(text):
    return simulate(prepare(read3(text).circuit))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("h q[0]; h q[0]; c = measure q;", {0: 1}),
        (
            "h q[0]; c[1] = measure q[0]; h q[0]; c[0] = measure q[0];",
            dict.fromkeys(range(4), 0.25),
        ),
        ("h q[0]; measure q[0]; h q[0]; c = measure q;", {0: 0.5, 1: 0.5}),
        ("h q[0]; cx q[0], q[1]; reset q[0]; h q[1]; c = measure q;", {0: 0.5, 2: 0.5}),
        ("x q[0]; c[0] = measure q[0]; c[0] = measure q[1];", {0: 1}),
        ("x q[1]; c[0] = measure q[1]; c[1] = measure q[1];", {3: 1}),
        (
            "ry(pi/3) q[0]; c = measure q; if (c == 1) h q[1]; c = measure q;",
            {0: 0.75, 1: 0.125, 3: 0.125},
        ),
        ("x q[0]; c[0] = measure q[0]; if (c[0]) { c[0] = 0; c[1] = 1; } else c[1] = 0;", {2: 1}),
        # The number of tosses up to the first 1 is odd with probability 2/3.
        ("while (!c[0]) { x q[1]; h q[0]; c = measure q; }", {1: 1 / 3, 3: 2 / 3}),
    ],
)
def test_dynamic_circuits_follow_every_outcome(text, expected):
    assert outcomes(read3(TWO + text).circuit) == pytest.approx(expected)


def test_a_unitary_circuit_gives_its_state_with_qubit_0_most_significant():
    state = run(TWO + "h q[0]; s q[0]; c = measure q;").state
    np.testing.assert_allclose(state, [sqrt(0.5), 0, 1j * sqrt(0.5), 0], atol=1e-15)
    assert run(TWO + "h q[0]; reset q[0];").state is None


def test_idle_qubits_cost_nothing_and_read_zero():
    circuit = read3("qubit[127] q; bit[127] c; h q[3]; cx q[3], q[126]; c = measure q;").circuit
    assert prepare(circuit).num_qubits == 2
    assert outcomes(circuit) == pytest.approx({0: 0.5, 1 << 3 | 1 << 126: 0.5})


def test_an_idle_qubit_overwrites_a_bit():
    text = "qubit[50] q; bit c; x q[0]; c = measure q[0]; c = measure q[49];"
    assert outcomes(read3(text).circuit) == {0: 1}


def test_a_circuit_with_no_measurement_is_measured_on_all_qubits():
    assert outcomes(read3("qubit[2] a; qubit[40] b; bit c; x b[1];").circuit) == {1 << 3: 1}


def test_many_resets_do_not_multiply_the_branches():
    text = TWO + "for int i in [1:100] { h q[0]; cx q[0], q[1]; reset q[0]; } c = measure q;"
    assert outcomes(read3(text).circuit) == pytest.approx({0: 0.5, 2: 0.5})


@pytest.mark.parametrize(
    "loop",
    ["while (true) { }", "while (true) rx(1) q[0];", "while (c[0]) c[0] = measure q[0];"],
)
def test_an_endless_loop_is_reported_with_its_place(loop):
    with pytest.raises(EndlessLoop) as caught:
        run(TWO + f"h q[0]; c = measure q;\n  {loop}")
    assert caught.value.position == (4, 3)


def test_an_endless_loop_that_is_never_entered_does_no_harm():
    assert outcomes(read3(TWO + "c = measure q; while (c[0]) { }").circuit) == {0: 1}


def test_too_many_active_qubits_are_out_of_reach():
    with pytest.raises(OutOfReach):
        run("qubit[40] q; h q;")
