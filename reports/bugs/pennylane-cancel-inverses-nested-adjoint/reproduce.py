# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.adjoint(qml.adjoint(qml.Hadamard(wires=0)))
    qml.adjoint(qml.RX(0.0, wires=0))
qml.transforms.cancel_inverses(tape)
