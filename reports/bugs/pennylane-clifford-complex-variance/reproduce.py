# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

device = qml.device('default.clifford', wires=range(2))

def circuit():
    observables = [qml.dot([1.0, 1], [qml.prod(qml.Z(0), qml.Y(1)), qml.prod(qml.Y(0), qml.Z(1))])]
    return [qml.var(op=observables[0])]

results = qml.QNode(circuit, device)()
assert not np.iscomplexobj(results), "WRONG: a real value comes as a complex number"
