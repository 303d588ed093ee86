# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

device = qml.device('default.clifford', wires=range(1), tableau=False)

def circuit():
    observables = [qml.Projector([0], wires=[0])]
    return [qml.expval(op=observables[0])]

results = qml.QNode(circuit, device)()
assert np.size(results) == 1, "WRONG: the result should have the size 1"
