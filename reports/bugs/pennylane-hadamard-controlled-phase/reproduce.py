# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

def jacobians(qnode, *arguments):
    import pennylane as qml

    def values(*given):
        results = qnode(*given)
        return qml.math.hstack(results if isinstance(results, (list, tuple)) else [results])
    found = qml.jacobian(values)(*arguments)
    return found if arguments[1:] else [found]

x = qml.numpy.array([0.3], requires_grad=True)
device = qml.device('default.qubit', wires=3)
observables = [qml.dot([1.0], [qml.Z(0)])]

def circuit(x):
    qml.RX(pi / 2, wires=0)
    qml.PhaseShift(0.0, wires=0)
    qml.ctrl(qml.U3(0.0, pi / 4, x[0] + 5.197787143782138, wires=1), control=[0])
    qml.Hadamard(wires=0)
    return [qml.expval(observables[0])]

qnode = qml.QNode(circuit, device, diff_method='hadamard', gradient_kwargs={'aux_wire': 2})
values = jacobians(qnode, x)[0]
observed, expected = np.ravel(values)[0], 0
print("observed", observed, "expected", expected)
assert abs(observed - expected) < 0.25, "WRONG: the two differ"
