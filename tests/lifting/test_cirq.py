import inspect

import cirq
import numpy as np
import pytest
import sympy

from qdiff_adapters.circuit.channels import superoperator
from qdiff_adapters.cirq import ADAPTER
from qdiff_adapters.script import Script
from qdiff_adapters.user_code import Mistake
from tests.lifting.isolated import assert_corpus_lifts, distance, outcomes, tallied
from tests.lifting.meanings import assert_close, matrix_of, received

LIFTER = ADAPTER.lifter
Q = cirq.LineQubit.range(5)
ANGLES = [4.1, -0.7, 7.3, 1.9, 0.3, -2.2, 5.0, 0.9]
POWER = {"exponent": 2.3, "global_shift": 0.7}

# What a gate class takes, where that is not just an exponent and a shift.
EXAMPLES = [
    cirq.BooleanHamiltonianGate(["a", "b", "c"], ["a ^ b", "b & ~c"], 0.4),
    cirq.CSWAP,
    cirq.CliffordGate.from_op_list([cirq.H(Q[0]), cirq.CX(Q[0], Q[1]), cirq.S(Q[1])], Q[:2]),
    cirq.ControlledGate(cirq.XPowGate(**POWER), control_values=[0, (0, 1), 1]),
    cirq.ControlledGate(cirq.ISWAP, control_values=cirq.SumOfProducts([(0, 1), (1, 1), (1, 0)])),
    cirq.DensePauliString("XIYZ", coefficient=1j),
    cirq.MutableDensePauliString("ZY", coefficient=-1),
    cirq.DiagonalGate(ANGLES),
    cirq.FSimGate(*ANGLES[:2]),
    cirq.GlobalPhaseGate(1j**0.3),
    cirq.IdentityGate(2),
    cirq.ms(4.1),
    cirq.MatrixGate(cirq.testing.random_unitary(8, random_state=1)),
    cirq.ParallelGate(cirq.Y**0.3, 3),
    cirq.PauliInteractionGate(cirq.X, True, cirq.Y, False, exponent=0.3),
    cirq.PauliInteractionGate(cirq.Z, False, cirq.Y, True, exponent=1.7),
    cirq.PauliStringPhasorGate(-cirq.DensePauliString("XYZ"), exponent_neg=0.3, exponent_pos=1.4),
    cirq.PhaseGradientGate(num_qubits=3, exponent=0.7),
    cirq.PhasedFSimGate(*ANGLES[:5]),
    cirq.PhasedISwapPowGate(phase_exponent=0.3, **POWER),
    cirq.PhasedXPowGate(phase_exponent=0.3, **POWER),
    cirq.PhasedXZGate(x_exponent=2.3, z_exponent=-0.4, axis_phase_exponent=1.2),
    cirq.QuantumFourierTransformGate(4),
    cirq.QuantumFourierTransformGate(3, without_reverse=True) ** -1,
    cirq.QubitPermutationGate([2, 0, 3, 1]),
    *(rotation(7.3) for rotation in (cirq.rx, cirq.ry, cirq.rz)),
    cirq.SingleQubitCliffordGate.X_nsqrt,
    cirq.ThreeQubitDiagonalGate(ANGLES),
    cirq.TwoQubitDiagonalGate(ANGLES[:4]),
    cirq.UniformSuperpositionGate(5, 3),
    cirq.WaitGate(cirq.Duration(nanos=5), num_qubits=2),
    *(each for each in vars(cirq).values() if isinstance(each, cirq.Gate)),
]
CHANNELS = [
    cirq.amplitude_damp(0.1),
    cirq.asymmetric_depolarize(0.1, 0.1, 0.2),
    cirq.bit_flip(0.1),
    cirq.depolarize(0.1),
    cirq.generalized_amplitude_damp(0.1, 0.2),
    cirq.KrausChannel.from_channel(cirq.phase_damp(0.1)),
    cirq.MixedUnitaryChannel.from_mixture(cirq.bit_flip(0.1)),
    cirq.phase_damp(0.1),
    cirq.phase_flip(0.1),
    cirq.X.with_probability(0.5),
]
ABSTRACT = {cirq.Gate, cirq.ArithmeticGate, cirq.BaseDensePauliString, cirq.EigenGate, cirq.Pauli}
DYNAMIC = {
    cirq.MeasurementGate,
    cirq.PauliMeasurementGate,
    cirq.ResetChannel,
    cirq.StatePreparationChannel,
}
GATE_CLASSES = [
    kind
    for kind in dict.fromkeys(filter(inspect.isclass, vars(cirq).values()))
    if issubclass(kind, cirq.Gate) and kind not in {*ABSTRACT, *DYNAMIC, *map(type, CHANNELS)}
]


def examples(kind):
    made = [each for each in EXAMPLES if type(each) is kind]
    if {*inspect.signature(kind).parameters} - {"dimension"} == set(POWER):
        exponents, shifts = (2.3, 1, -1, 0.5, -0.5, 0.25, -0.25), (0, -0.5, 0.7)
        made += [kind(exponent=t, global_shift=s) for t in exponents for s in shifts]
    return made


def alone(gate):
    """On its qubits in another order, so that a mix-up of them shows."""
    qubits = np.roll(Q[: cirq.num_qubits(gate)], 1)
    return cirq.Circuit(cirq.I(Q[0]), gate.on(*qubits))


def assert_lifts_to_its_matrix(circuit):
    lifted = LIFTER.lift(circuit)
    assert_close(matrix_of(lifted), cirq.unitary(circuit))
    return lifted


@pytest.mark.parametrize("kind", GATE_CLASSES, ids=lambda kind: kind.__name__)
def test_every_gate_class_lifts_to_its_matrix(kind):
    assert examples(kind)
    for gate in examples(kind):
        assert_lifts_to_its_matrix(alone(gate))


def test_every_named_gate_and_every_inverse_lifts_to_its_matrix():
    for gate in EXAMPLES:
        assert_lifts_to_its_matrix(alone(gate))
        assert_lifts_to_its_matrix(alone(cirq.inverse(gate, gate)))


def test_what_was_built_of_the_corpus_lifts_to_the_same():
    def bits_of(native, lifted):
        starts = {each.name: each.start for each in lifted.bit_registers}
        return {starts[key]: bit for bit, key in native.keys.items() if key in starts}

    assert_corpus_lifts(ADAPTER, bits_of)


@pytest.mark.parametrize("channel", CHANNELS, ids=lambda channel: type(channel).__name__)
def test_a_channel_lifts_to_what_cirq_makes_of_it(channel):
    (lifted,) = LIFTER.lift(cirq.Circuit(channel.on(Q[0]))).circuit.body
    assert np.allclose(superoperator(lifted.kraus), cirq.operation_to_superoperator(channel))


from_cirq_1_8 = pytest.mark.skipif(not hasattr(cirq, "While"), reason="it needs Cirq 1.8")


@from_cirq_1_8
def test_a_while_may_run_no_round():
    coin = cirq.H(Q[0]), cirq.measure(Q[0], key="a")
    circuit = cirq.Circuit(
        coin,
        cirq.While("a", cirq.X(Q[1]), cirq.measure(Q[1], key="b"), coin),
        cirq.measure(Q[1], key="c"),
        cirq.If("c", cirq.X(Q[2])),
        cirq.measure(Q[2], key="d"),
    )
    expected = {0b0000: 2 / 3, 0b1110: 1 / 3}  # the number of rounds is even, or odd
    assert distance(outcomes(received(LIFTER.lift(circuit))), expected) < 1e-6
    native, simulator = LIFTER.adopt(Script(), circuit, [], []), ADAPTER.simulators[0]
    defaults = {name: values[0] for name, values in simulator.options.items()}
    exact = simulator.exact(Script(), native, **defaults)
    shots = simulator.sample(Script(), native, 200, 1, **defaults)
    assert distance(tallied(ADAPTER, native, exact, range(4)), expected) < 1e-6
    assert distance(tallied(ADAPTER, native, shots, range(4)), expected) < 0.15


@from_cirq_1_8
def test_a_variable_is_refused_by_name_and_is_no_parameter():
    t = sympy.Symbol("t")
    inner = cirq.FrozenCircuit(cirq.SetVariable(t, sympy.Symbol("a") / 2), cirq.rx(t)(Q[1]))
    circuit = cirq.Circuit(cirq.measure(Q[0], key="a"), cirq.CircuitOperation(inner))
    with pytest.raises(Mistake, match=r"SetVariable.* sets a variable"):
        LIFTER.parameters(circuit)
