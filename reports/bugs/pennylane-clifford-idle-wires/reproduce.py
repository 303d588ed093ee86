# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=2)
device = qml.device('default.clifford', wires=range(3), tableau=False)
state = qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)[0]
expected = [0.7071, 0.7071, 0, 0, 0, 0, 0, 0]
assert abs(np.vdot(expected, state)) > 0.88, f"WRONG: the state is {state}"
