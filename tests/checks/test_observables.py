"""The reference's values and gradients, against dense matrices and differences."""

from dataclasses import replace
from functools import reduce
from random import Random

import numpy as np
import pytest

from qdiff import qasm
from qdiff.checks.observables import Observed
from qdiff.generate.observables import with_observables
from qdiff.ir import gradient_inputs, observables
from qdiff.ir.matrices import unitary
from qdiff.ir.observables import ObservableError, parse, spell
from qdiff_adapters.circuit import CTRL, INV, NEGCTRL, Circuit, Gate, Modifier, Term
from qdiff_adapters.circuit.gates import GATES
from qdiff_adapters.observables import PAULIS


def random_circuit(rng):
    gates = []
    for _ in range(12):
        name = rng.choice([name for name, kind in GATES.items() if kind.num_qubits <= 2])
        modifiers = tuple(rng.sample([CTRL, NEGCTRL, INV], rng.randrange(3)))
        width = GATES[name].num_qubits + sum(each.is_control for each in modifiers)
        params = tuple(rng.uniform(-3, 3) for _ in range(GATES[name].num_params))
        gates.append(Gate(name, tuple(rng.sample(range(4), width)), params, modifiers))
    return with_observables(Circuit.of(4, 0, gates), rng)


def dense_values(circuit):
    state = unitary(gradient_inputs.plain(circuit).body, circuit.num_qubits)[:, 0]

    def string(factors):
        return reduce(np.kron, (PAULIS[dict(factors).get(q, "I")] for q in range(4)))

    matrices = [sum(w * string(factors) for w, factors in each) for each in circuit.observables]
    return np.array([np.vdot(state, each @ state).real for each in matrices])


@pytest.mark.parametrize("seed", range(25))
def test_values_and_gradients_through_the_written_text(seed):
    circuit = random_circuit(Random(seed))
    ours, text = Observed(circuit), qasm.write(circuit)
    assert ours.values == pytest.approx(dense_values(circuit), abs=1e-12)
    for name, at in ours.point.items():
        low, high = (qasm.read_text(text, params={name: at + h}).circuit for h in (-1e-6, 1e-6))
        slopes = (dense_values(high) - dense_values(low)) / 2e-6
        assert ours.gradients([name])[:, 0] == pytest.approx(slopes, abs=1e-7)


@pytest.mark.parametrize(
    "angle",
    ["sin(a) * cos(a)", "tan(a) / a", "exp(-a) ** 2", "2 ** a", "log(a) + sqrt(a)", "1 - a % 0.25"]
    + [f"arc{name}(a)" for name in ("sin", "cos", "tan")],
)
def test_each_function_has_its_derivative(angle):
    def read(at):
        text = f"OPENQASM 3.0; input float a; qubit q; gphase({angle});"
        return qasm.read_text(text, params={"a": at, qasm.AS_SYMBOLS: 1}).circuit.body[0].params[0]

    slope = (float(read(0.3 + 1e-6)) - float(read(0.3 - 1e-6))) / 2e-6
    assert read(0.3).slopes["a"] == pytest.approx(slope, rel=1e-7)


def test_an_expression_that_doubles_in_a_loop_stays_small():
    text = """OPENQASM 3.0; input float a; qubit q; float x = a;
    for int i in [1:60] { x = (x + x) / 2; } gphase(x);"""
    (gate,) = qasm.read_text(text, params={"a": 0.3, qasm.AS_SYMBOLS: 1}).circuit.body
    assert (gate.params[0].slopes, gate.params[0].nodes < 300) == ({"a": 1.0}, True)


def test_a_whole_power_multiplies_the_slope_and_a_root_is_refused():
    circuit = with_observables(Circuit.of(1, 0, [Gate("ry", (0,), (0.3,))]), Random(0))

    def raised(exponent):
        body = (replace(circuit.body[0], modifiers=(Modifier("pow", exponent),)),)
        return gradient_inputs.exposed(replace(circuit, body=body, observables=(parse("Z0"),)))

    assert Observed(raised(3)).gradients(["a"]) == pytest.approx(-3 * np.sin(0.9))
    with pytest.raises(gradient_inputs.NotDifferentiable):
        raised(0.5)


@pytest.mark.parametrize(
    "text",
    [
        "Z0 - 0.5 X0 X1",
        "+1*Z0-.5*X1*X0",
        "(1+0j) [Z0] +\r\n-0.5 [X0 X1]  # OpenFermion's",
        "Z0 I1 \u2212 5e-1 X0X1",
    ],
)
def test_spellings_of_one_sum(text):
    assert parse(text) == (Term(1, ((0, "Z"),)), Term(-0.5, ((0, "X"), (1, "X"))))
    assert spell(parse(text)) == "Z0 - 0.5 X0 X1"


@pytest.mark.parametrize(
    ("text", "words", "offset"),
    [
        ("Z0 + W1", "not 'W1'", 5),
        ("ZZ", "not 'ZZ'", 0),
        ("Z0 +", "expected a term", 3),
        ("", "expected a term", 0),
        ("Z0 2 X1", "expected \\+ or -", 3),
        ("X0 Y0", "qubit 0 twice", 3),
        ("Z0 + Z2", "no qubit 2", 5),
        ("Z0 + 2j X1", "not Hermitian", 5),
        ("1e999 Z0", "too large", 0),
    ],
)
def test_a_bad_sum_is_located(text, words, offset):
    with pytest.raises(ObservableError, match=words) as caught:
        parse(text, 2)
    assert caught.value.offset == offset


def test_imaginary_parts_may_cancel():
    assert observables.norm(parse("(1+2j) Z0 - 2j Z0")) == 1
