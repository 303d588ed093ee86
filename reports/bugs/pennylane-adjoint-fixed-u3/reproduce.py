# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

x = qml.numpy.array([pi / 3], requires_grad=True)
device = qml.device('default.qubit', wires=1)

def circuit(x):
    qml.RX(x[0], wires=0)
    qml.U3(0.0, 0.0, 0.0, wires=0)
    return qml.expval(qml.Z(0))

values = qml.jacobian(qml.QNode(circuit, device, diff_method='adjoint'))(x)
observed, expected = np.ravel(values)[0], -0.866025403784
assert abs(observed - expected) < 0.43, f"WRONG: the value is {observed}, not {expected}"
