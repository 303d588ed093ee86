# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.SX(wires=0)
device = qml.device('default.clifford', wires=range(1), tableau=False)
qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)
