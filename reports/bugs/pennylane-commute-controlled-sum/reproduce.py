# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
    qml.pow(qml.T(wires=0), 2)
[tape_2], _ = qml.simplify(tape)
qml.transforms.commute_controlled(tape_2.copy())
