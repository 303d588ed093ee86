# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

device = qml.device('default.clifford', wires=range(1))

def circuit():
    qml.Hadamard(wires=0)
    qml.S(wires=0)
    return [qml.density_matrix(wires=[0])]

observed, expected = np.ravel(qml.QNode(circuit, device)()[0])[1], 0-0.5j
assert abs(observed - expected) < 0.5, f"WRONG: the value is {observed}, not {expected}"
