"""IQP cannot be rebuilt from its flattened form."""

# route: pennylane+pytree

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.IQP([1.0], 1, [[[0]]])])
