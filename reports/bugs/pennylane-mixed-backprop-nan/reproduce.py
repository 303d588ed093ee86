# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

def jacobians(qnode, *arguments):
    import pennylane as qml

    def values(*given):
        results = qnode(*given)
        return qml.math.hstack(results if isinstance(results, (list, tuple)) else [results])
    found = qml.jacobian(values)(*arguments)
    return found if arguments[1:] else [found]

x = qml.numpy.array([1.0], requires_grad=True)
device = qml.device('default.mixed', wires=1)
observables = [qml.dot([1.0], [qml.Identity(0)])]

def circuit(x):
    qml.RZ(x[0], wires=0)
    return [qml.expval(observables[0])]

qnode = qml.QNode(circuit, device, diff_method='backprop')
values = jacobians(qnode, x)[0]
observed, expected = np.ravel(values)[0], 0
print("observed", observed, "expected", expected)
assert abs(observed - expected) < 5e+02, "WRONG: the two differ"
