# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=2)
    qml.adjoint(qml.ctrl(qml.Adder(-2, [0, 1]), control=2))
device = qml.device('default.mixed', wires=range(3))
density = qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)[0]
expected = [0.7071, 0, 0, 0, 0, 0.7071, 0, 0]
overlap = abs(np.vdot(expected, np.linalg.eigh(density)[1][:, -1]))
assert overlap > 0.75, f"WRONG: the overlap is {overlap:.2f}, not 1"
