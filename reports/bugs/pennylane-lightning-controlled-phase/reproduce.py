# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.ctrl(qml.ctrl(qml.GlobalPhase(-0.0), control=1), control=0)
device = qml.device('lightning.qubit', wires=range(2))
qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)
