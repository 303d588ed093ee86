# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

device = qml.device('default.qubit', wires=range(2))

def circuit():
    qml.measure(0, reset=True)
    observables = [qml.dot([1.0], [qml.Z(1)])]
    return [qml.var(op=observables[0])]

results = qml.QNode(circuit, device, mcm_method='tree-traversal')()
assert not np.iscomplexobj(results), "WRONG: a real value comes as a complex number"
