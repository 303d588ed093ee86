# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
import random
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
    qml.PhaseShift(3 * pi / 4, wires=0)
random.seed(0)
[tape_2], _ = qml.clifford_t_decomposition(tape, epsilon=0.00030000000000000003, method='gridsynth', cache_eps_rtol=0)
state = qml.matrix(tape_2, wire_order=range(1))[:, 0]
expected = qml.matrix(tape, wire_order=range(1))[:, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
