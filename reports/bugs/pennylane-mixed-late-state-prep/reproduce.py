# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=1)
    qml.StatePrep(np.array([1.0, 0.0]), [0])
device = qml.device('default.mixed', wires=range(2))
qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)
