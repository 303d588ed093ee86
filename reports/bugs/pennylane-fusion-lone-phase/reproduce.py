# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
[tape_2], _ = qml.transforms.single_qubit_fusion(tape)
state = qml.matrix(tape_2, wire_order=range(1))[:, 0]
device_2 = qml.device('default.qubit', wires=range(1))
state_2 = qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device_2)[0]

def in_order(state, places):  # where each qubit is, from the most significant
    axes = np.reshape(state, [2] * (np.size(state).bit_length() - 1))
    axes = np.moveaxis(axes, list(places), range(len(places)))
    return axes.reshape(2 ** len(places), -1)[:, 0]

overlap = np.vdot(in_order(state_2, range(1)), in_order(state, range(1)))
print("the global phase has moved by", np.angle(overlap))
assert abs(overlap - 1) < 0.71, "WRONG: the global phase is lost"
