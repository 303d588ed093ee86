# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.FermionicSWAP(0.0, wires=[1, 0])
operations = [qml.ops.functions.bind_new_parameters(op, np.array(angles)) for op, angles in zip(tape.operations, {0: [[1.0, -1.0, 0.0, 2.0]]}.values(), strict=True)]
device = qml.device('lightning.qubit', wires=range(2))
qml.execute([qml.tape.QuantumScript(operations, [qml.state()])], device)
