# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.pow(qml.RX(2 * pi, wires=0), 0.5)
[tape_2], _ = qml.transforms.decompose(tape, gate_set=['RX', 'RY', 'RZ', 'CNOT', 'GlobalPhase'])
state = qml.matrix(tape_2, wire_order=range(1))[:, 0]
expected = [1j, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
