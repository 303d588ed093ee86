# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=1)
    qml.X(wires=0)
    qml.Hadamard(wires=0)
    qml.Hadamard(wires=0)
first = qml.tape.QuantumScript(tape.operations[:2], [qml.state()])
prepared = [
    qml.QubitDensityMatrix(qml.execute([first], qml.device('default.mixed', wires=[1, 0]))[0], wires=[1, 0]),
]
operations = prepared + tape.operations[2:]
device = qml.device('default.mixed', wires=range(2))
density = qml.execute([qml.tape.QuantumScript(operations, [qml.state()])], device)[0]
expected = [0, 0, 0.7071, 0.7071]
overlap = abs(np.vdot(expected, np.linalg.eigh(density)[1][:, -1]))
assert overlap > 0.88, f"WRONG: the overlap is {overlap:.2f}, not 1"
