# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.ctrl(qml.adjoint(qml.CRY(pi, wires=[2, 0])), control=1, control_values=[0])
    qml.RY(pi, wires=2)
[tape_2], _ = qml.transforms.commute_controlled(tape.copy(), direction='left')
state = qml.matrix(tape_2, wire_order=range(3))[:, 0]
expected = qml.matrix(tape, wire_order=range(3))[:, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
