"""An open control's eigenvalues are not in the order of its diagonalizing gates."""

# route: pennylane

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.ctrl(qml.Z(1), 0, control_values=[0])])
