# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

device = qml.device('default.qubit', wires=range(2))

def circuit():
    qml.Hadamard(wires=1)
    observables = [
        qml.dot([0.5, 0.25, 0.25], [qml.Z(0), qml.Z(1), qml.prod(qml.Z(0), qml.Z(1))]),
        qml.dot([0.25, 0.5, 0.25], [qml.Z(1), qml.Z(0), qml.prod(qml.Z(0), qml.Z(1))]),
    ]
    return [qml.expval(op=observables[0]), qml.expval(op=observables[1])]

observed, expected = np.ravel(qml.QNode(circuit, device)())[1], 0.5
assert abs(observed - expected) < 0.13, f"WRONG: the value is {observed}, not {expected}"
