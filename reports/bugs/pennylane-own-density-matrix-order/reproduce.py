# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

@qml.qnode(qml.device("default.mixed", wires=2))
def circuit():
    qml.QubitDensityMatrix(np.diag([0.0, 1.0, 0.0, 0.0]), wires=[1, 0])
    return qml.probs(wires=[0, 1])

tapes = qml.workflow.construct_batch(circuit, level=0)()[0]
tape = tapes[0]
adopted = qml.tape.QuantumScript(tape.operations, [qml.sample(wires=[0, 1])])
device = qml.device('default.mixed', wires=[0, 1], seed=177)
rows = np.reshape(qml.execute([adopted.copy(shots=500)], device)[0], (500, -1))
share = sum(list(row) == [1, 0] for row in rows) / 500
assert abs(share - 1) < 0.5, f"WRONG: 10 has {share} of the shots, not 1"
