"""simplify turns CRot(π, π/2, 0) into CH, which loses a relative phase."""

# route: pennylane+simplify

from math import pi

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.Hadamard(0), qml.CRot(pi, pi / 2, 0.0, [0, 1])])
