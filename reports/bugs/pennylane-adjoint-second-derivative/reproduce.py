# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

@qml.qnode(qml.device("default.qubit"), diff_method="adjoint", max_diff=2)
def circuit(angle):
    qml.RY(angle * angle, 0)
    return qml.expval(qml.Z(0))

hessians = qml.jacobian(qml.jacobian(lambda angles: qml.math.hstack([circuit(*angles)])))(qml.numpy.array([0.8], requires_grad=True))
observed, expected = np.ravel([[[hessians[0][0][0]]]])[0], -3.24775602269
assert abs(observed - expected) < 1, f"WRONG: the value is {observed}, not {expected}"
