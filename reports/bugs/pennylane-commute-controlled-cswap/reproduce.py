# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.X(wires=0)
    qml.Hadamard(wires=1)
    qml.CSWAP(wires=[0, 1, 2])
[tape_2], _ = qml.transforms.commute_controlled(tape.copy())
state = qml.matrix(tape_2, wire_order=range(3))[:, 0]
expected = qml.matrix(tape, wire_order=range(3))[:, 0]
assert abs(np.vdot(expected, state)) > 0.88, f"WRONG: the state is {state}"
