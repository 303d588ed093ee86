"""map_wires leaves the blocks of MPS, MERA and TTN on their old wires."""

# route: pennylane

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.MPS([0, 1], 2, qml.CNOT)])
