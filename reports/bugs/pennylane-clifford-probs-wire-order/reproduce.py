# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

device = qml.device('default.clifford', wires=range(3), tableau=False)

def circuit():
    qml.Hadamard(wires=0)
    qml.X(wires=2)
    qml.Hadamard(wires=1)
    return [qml.probs(wires=[2])]

observed, expected = np.ravel(qml.QNode(circuit, device)()[0])[1], 1
assert abs(observed - expected) < 0.25, f"WRONG: the value is {observed}, not {expected}"
