# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

x = qml.numpy.array([0.5, 1.1], requires_grad=True)
device = qml.device('default.qubit', wires=2)
observables = [qml.dot([1.0], [qml.Z(0)]), qml.dot([1.0], [qml.Z(1)])]

def circuit(x):
    qml.RX(x[0], wires=0)
    qml.RX(x[1], wires=0)
    return [qml.expval(observables[0]), qml.expval(observables[1])]

qnode = qml.QNode(circuit, device, diff_method='parameter-shift', max_diff=2)
values = qml.jacobian(qml.jacobian(lambda *given: qml.math.hstack(qnode(*given))))(x)
observed, expected = np.ravel(values)[1], 0.0291995223056
assert abs(observed - expected) < 0.015, f"WRONG: the value is {observed}, not {expected}"
