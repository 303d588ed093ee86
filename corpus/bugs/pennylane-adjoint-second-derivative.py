"""The adjoint method takes its own Jacobian for a constant, when it is differentiated again."""

# route: pennylane

import pennylane as qml


@qml.qnode(qml.device("default.qubit"), diff_method="adjoint", max_diff=2)
def circuit(angle):
    qml.RY(angle * angle, 0)
    return qml.expval(qml.Z(0))
