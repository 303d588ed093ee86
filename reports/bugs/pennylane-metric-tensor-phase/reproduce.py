# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

x = qml.numpy.array([0.6], requires_grad=True)
device = qml.device('default.qubit', wires=2)

def circuit(x):
    qml.PhaseShift(x[0], wires=0)
    qml.RZ(x[0], wires=0)
    return qml.expval(qml.Z(0))

observed, expected = np.ravel(qml.metric_tensor(qml.QNode(circuit, device), aux_wire=1)(x))[0], 0
assert abs(observed - expected) < 0.5, f"WRONG: the value is {observed}, not {expected}"
