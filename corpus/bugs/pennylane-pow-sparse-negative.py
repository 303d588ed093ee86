"""The sparse matrix of a negative power raises ValueError."""

# route: pennylane

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.pow(qml.RX(0.5, 0), -1)])
