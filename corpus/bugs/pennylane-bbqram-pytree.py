"""BBQRAM cannot be rebuilt from its flattened form."""

# route: pennylane+pytree

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.BBQRAM([[0], [1]], [0], [1], [2, 3, 4, 5])])
