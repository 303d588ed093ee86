# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.U2(pi / 2, -pi / 2, wires=0)
[tape_2], _ = qml.simplify(tape)
state = qml.matrix(tape_2, wire_order=range(1))[:, 0]
device = qml.device('default.qubit', wires=range(1))
state_2 = qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)[0]
overlap = np.vdot(state_2, state)
assert abs(overlap - 1) < 1, f"WRONG: the global phase has moved by {abs(np.angle(overlap)):.3g}"
