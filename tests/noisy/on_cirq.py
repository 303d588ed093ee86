"""Cirq circuits that hold channels, as users write them."""

import cirq
import numpy as np
import sympy

a, b, c = cirq.LineQubit.range(3)
DECAY = [np.diag([1, 0.8j]), np.array([[0, 0.6], [0, 0]])]


def _around(*noise):
    """The turns at the end bring the coherences into the outcomes."""
    before = cirq.ry(0.9)(a), cirq.rx(2.1)(b), cirq.CNOT(a, c), cirq.ry(0.4)(c)
    return cirq.Circuit(before, noise, cirq.rx(0.7)(a), cirq.ry(1.1)(b), cirq.H(c))


def named():
    return _around(
        cirq.depolarize(0.1)(a),
        cirq.amplitude_damp(0.3)(b),
        cirq.phase_flip(0.2)(c),
        cirq.asymmetric_depolarize(0.05, 0.1, 0.2)(a),
        cirq.generalized_amplitude_damp(0.3, 0.4)(c),
        cirq.phase_damp(0.25)(b),
        cirq.bit_flip(0.15)(a),
        cirq.depolarize(0.2, n_qubits=2)(c, a),
        cirq.asymmetric_depolarize(error_probabilities={"XZ": 0.2, "YI": 0.1})(c, b),
    )


def matrices():
    turn = cirq.unitary(cirq.CNOT) @ np.kron(cirq.unitary(cirq.S), np.eye(2))
    return _around(
        cirq.KrausChannel(DECAY)(b),
        cirq.MixedUnitaryChannel([(0.7, np.eye(4)), (0.3, turn)])(c, a),
        cirq.CNOT(b, a).with_probability(0.4),
        cirq.CircuitOperation(cirq.FrozenCircuit(cirq.amplitude_damp(0.2)(a)), repetitions=2),
    )


def with_noise():
    return (_around() + cirq.measure(b, a, key="m")).with_noise(cirq.depolarize(0.05))


def conditional():
    flip = cirq.bit_flip(0.4)(b).with_classical_controls("m")
    return _around(cirq.measure(a, key="m"), flip) + cirq.measure(b, c, key="n")


def symbolic():
    return _around(cirq.X(a).with_probability(sympy.Symbol("p")), cirq.rx(sympy.Symbol("t"))(a))


def damped():
    return _around(cirq.bit_flip(0.1)(a), cirq.amplitude_damp(0.4)(b))


def keyed():
    return _around(cirq.KrausChannel(DECAY, key="which")(a))


def leaky():
    return _around(cirq.KrausChannel([0.9 * np.eye(2)])(a))


def wide():
    qubits = cirq.LineQubit.range(30)
    return cirq.Circuit(cirq.H(a), cirq.bit_flip(0.1).on_each(qubits))


def flipped():
    return cirq.Circuit(cirq.bit_flip(0.5)(a))
