"""A power claims a sparse matrix that it does not give."""

# route: pennylane

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.pow(qml.CZ([0, 1]), 3)])
