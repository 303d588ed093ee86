# pennylane, compile (match_controlled_iX_gate): WireError: Expected a Wires object; got {} of
# type <class 'dict'>.
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.CNOT(wires=[0, 1])
    qml.pow(qml.T(wires=0), 2)
    qml.sample(wires=range(0, 3))
qml.transforms.match_controlled_iX_gate(tape.copy())
