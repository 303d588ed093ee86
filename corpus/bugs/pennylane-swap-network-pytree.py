"""TwoLocalSwapNetwork without weights cannot be rebuilt from its flattened form."""

# route: pennylane+pytree

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.TwoLocalSwapNetwork([0, 1, 2])])
