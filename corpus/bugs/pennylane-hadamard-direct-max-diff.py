"""With max_diff=2, the direct Hadamard gradient of two values raises a TypeError."""

# route: pennylane

import pennylane as qml


@qml.qnode(qml.device("default.qubit"), max_diff=2)
def circuit(angle):
    qml.RY(angle, 0)
    return qml.expval(qml.Z(0)), qml.expval(qml.X(0))
