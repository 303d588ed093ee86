"""The diagonalizing gate of a product with a repeated eigenvalue is not unitary."""

# route: pennylane

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.prod(qml.RY(1.0, 1), qml.IsingXX(1.0, [0, 1]))])
