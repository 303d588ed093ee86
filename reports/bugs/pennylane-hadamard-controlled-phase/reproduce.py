# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

x = qml.numpy.array([0.3], requires_grad=True)
device = qml.device('default.qubit', wires=2)

def circuit(x):
    qml.RX(pi / 2, wires=0)
    qml.PhaseShift(0.0, wires=0)
    qml.ctrl(qml.U3(0.0, pi / 4, x[0] + 5.197787143782138, wires=1), control=[0])
    qml.Hadamard(wires=0)
    return qml.expval(qml.Z(0))

values = qml.jacobian(qml.QNode(circuit, device, diff_method='adjoint'))(x)
observed, expected = np.ravel(values)[0], 0
assert abs(observed - expected) < 0.25, f"WRONG: the value is {observed}, not {expected}"
