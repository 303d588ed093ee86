# pennylane, compile (commute_controlled): AttributeError: 'Sum' object has no attribute
# 'control_wires'
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
    qml.pow(qml.T(wires=0), 2)
    qml.sample(wires=range(0, 1))
tape_2 = qml.simplify(tape.copy())[0][0]
qml.transforms.commute_controlled(tape_2.copy(), direction='right')
