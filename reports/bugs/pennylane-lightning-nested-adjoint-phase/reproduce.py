# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.adjoint(qml.adjoint(qml.GlobalPhase(-0.0)))
device = qml.device('lightning.qubit', wires=range(1))
qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)
