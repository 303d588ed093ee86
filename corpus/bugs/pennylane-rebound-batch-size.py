"""A PCPhase that broadcast_expand has split still has the size of its batch."""

# route: pennylane+broadcast_expand

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.PCPhase(0.5, 1, [0])])
