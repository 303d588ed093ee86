# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

device = qml.device('default.clifford', wires=range(3))

def circuit():
    qml.Hadamard(wires=0)
    qml.Hadamard(wires=1)
    qml.CNOT(wires=[1, 2])
    return [qml.mutual_info([1], [0])]

observed, expected = np.ravel(qml.QNode(circuit, device)())[0], -4.4408920985e-16
assert abs(observed - expected) < 0.35, f"WRONG: the value is {observed}, not {expected}"
