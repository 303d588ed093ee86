# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

circuit = qml.tape.QuantumScript(
    [qml.TTN(range(4), 2, lambda w, wires: qml.CRX(w[0], wires), 1, np.ones((3, 1)))]
)
result = qml.pytrees.unflatten(*qml.pytrees.flatten(circuit))
device = qml.device('default.qubit', wires=[0, 1, 2, 3])
qml.execute([qml.tape.QuantumScript(result.operations, [qml.state()])], device)
