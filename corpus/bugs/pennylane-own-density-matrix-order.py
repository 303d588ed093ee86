"""QubitDensityMatrix takes a matrix on wires 1 and 0 for one on 0 and 1."""

# route: pennylane:default.mixed

import numpy as np
import pennylane as qml


@qml.qnode(qml.device("default.mixed", wires=2))
def circuit():
    qml.QubitDensityMatrix(np.diag([0.0, 1.0, 0.0, 0.0]), wires=[1, 0])
    return qml.probs(wires=[0, 1])
