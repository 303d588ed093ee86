# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

x = qml.numpy.array([0.0], requires_grad=True)
device = qml.device('lightning.qubit', wires=2)

def circuit(x):
    qml.DiagonalQubitUnitary(np.array([(1+0j), (1+0j)]), wires=[0])
    qml.RX(x[0], wires=0)
    qml.RX(pi / 2, wires=1)
    return qml.expval(qml.Z(1))

values = qml.jacobian(qml.QNode(circuit, device, diff_method='adjoint'))(x)
observed, expected = np.ravel(values)[0], 0
assert abs(observed - expected) < 0.5, f"WRONG: the value is {observed}, not {expected}"
