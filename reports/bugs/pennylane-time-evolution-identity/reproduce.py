# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
    qml.ctrl(qml.ApproxTimeEvolution(qml.dot([1.0, 1.0], [qml.pauli.string_to_pauli_word('Z', {1: 0}), qml.pauli.string_to_pauli_word('I', {1: 0})]), pi, 2), control=0)
state = qml.matrix(tape, wire_order=range(2))[:, 0]
expected = [0.7071, 0, 0.7071, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
