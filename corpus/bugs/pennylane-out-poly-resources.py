"""The rule of a modular OutPoly queues other gates than its exact resources."""

# route: pennylane

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.OutPoly(lambda x: x, [[0]], [1, 2], 3, [3, 4])])
