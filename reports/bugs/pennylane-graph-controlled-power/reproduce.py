# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.ctrl(qml.pow(qml.RX(0.0, wires=1), 2), control=0)
qml.decomposition.enable_graph()
qml.transforms.decompose(tape, gate_set={'RX', 'RY', 'RZ', 'CNOT', 'GlobalPhase'})[0][0]
