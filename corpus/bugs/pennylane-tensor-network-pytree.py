"""MERA and TTN cannot be rebuilt from their flattened forms."""

# route: pennylane+pytree

import numpy as np
import pennylane as qml

circuit = qml.tape.QuantumScript(
    [qml.TTN(range(4), 2, lambda w, wires: qml.CRX(w[0], wires), 1, np.ones((3, 1)))]
)
