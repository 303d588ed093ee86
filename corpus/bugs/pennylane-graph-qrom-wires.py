"""Graph decomposition of QROM compares wire labels of different types."""

# route: pennylane+decompose,graph=true

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.QROM([[0, 1], [1, 1], [1, 0]], [0, 1], [2, 3], [4, 5])])
