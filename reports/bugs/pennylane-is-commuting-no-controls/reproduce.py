# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.CNOT(wires=[0, 1])
    qml.pow(qml.T(wires=0), 2)
    qml.sample(wires=range(3))
qml.transforms.match_controlled_iX_gate(tape)
