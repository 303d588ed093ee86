"""With max_diff=2, the parameter-shift gradient of two values is an ArrayBox."""

# route: pennylane

import pennylane as qml


@qml.qnode(qml.device("default.qubit"), max_diff=2)
def circuit(angle):
    qml.RY(angle, 0)
    qml.RX(angle, 0)
    return qml.expval(qml.Z(0)), qml.expval(qml.X(0))
