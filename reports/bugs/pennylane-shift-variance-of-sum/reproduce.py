# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

x = qml.numpy.array([0.6], requires_grad=True)
device = qml.device('default.qubit', wires=1)
observables = [qml.dot([1.0, 1], [qml.Identity(0), qml.Z(0)])]

def circuit(x):
    qml.RX(x[0], wires=0)
    return [qml.var(observables[0])]

qnode = qml.QNode(circuit, device, diff_method='parameter-shift')
values = qml.jacobian(lambda *given: qml.math.hstack(qnode(*given)))(x)
observed, expected = np.ravel(values)[0], 0.93203908591
assert abs(observed - expected) < 0.56, f"WRONG: the value is {observed}, not {expected}"
