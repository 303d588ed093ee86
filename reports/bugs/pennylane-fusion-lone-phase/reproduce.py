# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
[tape_2], _ = qml.transforms.single_qubit_fusion(tape)
state = qml.matrix(tape_2, wire_order=range(1))[:, 0]
device = qml.device('default.qubit', wires=range(1))
state_2 = qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)[0]
overlap = np.vdot(state_2, state)
assert abs(overlap - 1) < 0.71, f"WRONG: the global phase has moved by {abs(np.angle(overlap)):.3g}"
