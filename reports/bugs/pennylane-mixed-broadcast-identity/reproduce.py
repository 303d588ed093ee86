# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.PauliRot(0.0, 'I', [0])
    qml.RX(0.0, wires=0)
operations = [qml.ops.functions.bind_new_parameters(op, np.array(angles)) for op, angles in zip(tape.operations, {0: [[1.0, 0.0, -1.0, 2.0]], 1: [[1.0, 0.0, -1.0, 2.0]]}.values(), strict=True)]
device = qml.device('default.mixed', wires=range(1))
qml.execute([qml.tape.QuantumScript(operations, [qml.state()])], device)
