# pennylane, compile (cancel_inverses): ValueError: zip() argument 2 is longer than argument 1
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.adjoint(qml.adjoint(qml.Hadamard(wires=0)))
    qml.adjoint(qml.RX(0.0, wires=0))
    qml.sample(wires=range(0, 1))
qml.transforms.cancel_inverses(tape.copy())
