"""OutPoly adds a polynomial's constant term without the modulus."""

# route: pennylane

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.X(1), qml.OutPoly(lambda x: x + 1, [[0]], [1, 2], 3, [3, 4])])
