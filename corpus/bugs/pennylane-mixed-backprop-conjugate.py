"""Backpropagation on default.mixed raises a TypeError for a trained DoubleExcitation."""

# route: pennylane:default.mixed

import pennylane as qml


@qml.qnode(qml.device("default.qubit"))
def circuit(angle):
    qml.DoubleExcitation(angle, wires=[0, 1, 2, 3])
    return qml.expval(qml.Z(0))
