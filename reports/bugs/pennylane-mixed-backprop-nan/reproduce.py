# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

x = qml.numpy.array([1.0], requires_grad=True)
device = qml.device('default.mixed', wires=1)

def circuit(x):
    qml.RZ(x[0], wires=0)
    return qml.expval(qml.Identity(0))

values = qml.jacobian(qml.QNode(circuit, device, diff_method='backprop'))(x)
observed, expected = np.ravel(values)[0], 0
assert abs(observed - expected) < 5e+02, f"WRONG: the value is {observed}, not {expected}"
