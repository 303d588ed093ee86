# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
    qml.Hadamard(wires=1)
    qml.ctrl(qml.ctrl(qml.RX(6.29, wires=2), control=1), control=0)
[tape_2], _ = qml.transforms.decompose(tape, gate_set=['RX', 'RY', 'RZ', 'CNOT', 'GlobalPhase'])
state = qml.matrix(tape_2, wire_order=range(3))[:, 0]
expected = qml.matrix(tape, wire_order=range(3))[:, 0]
assert abs(np.vdot(expected, state)) > 0.99999964, f"WRONG: the state is {state}"
