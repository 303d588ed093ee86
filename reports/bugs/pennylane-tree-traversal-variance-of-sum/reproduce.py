# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

device = qml.device('default.qubit', wires=range(3))

def circuit():
    qml.measure(0, reset=True)
    observables = [qml.dot([1.0, 1, 1.0], [qml.Y(2), qml.Y(1), qml.Identity(0)])]
    return [qml.var(op=observables[0])]

observed, expected = np.ravel(qml.QNode(circuit, device, mcm_method='tree-traversal')())[0], 2
assert abs(observed - expected) < 0.6, f"WRONG: the value is {observed}, not {expected}"
