"""The rule of Qubitization queues other gates than its exact resources."""

# route: pennylane

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.Qubitization(qml.X(1) + qml.Z(1), [0])])
