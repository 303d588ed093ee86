# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

x = qml.numpy.array([1.2], requires_grad=True)
device = qml.device('default.qubit', wires=3)

def circuit(x):
    qml.CRY(x[0], wires=[0, 1])
    return qml.expval(qml.Z(0))

observed, expected = np.ravel(qml.metric_tensor(qml.QNode(circuit, device), aux_wire=2)(x))[0], 0
assert abs(observed - expected) < 0.031, f"WRONG: the value is {observed}, not {expected}"
