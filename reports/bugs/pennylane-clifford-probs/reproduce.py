# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

device = qml.device('default.clifford', wires=range(2))

def circuit():
    qml.X(wires=0)
    qml.Hadamard(wires=1)
    return [qml.probs(wires=[1, 0])]

observed, expected = np.ravel(qml.QNode(circuit, device)()[0])[3], 0.5
assert abs(observed - expected) < 0.25, f"WRONG: the value is {observed}, not {expected}"
