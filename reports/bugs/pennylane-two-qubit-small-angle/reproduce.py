# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
    qml.Hadamard(wires=1)
    qml.CRZ(0.008, wires=[0, 1])
tape_2 = tape.copy(operations=[qml.QubitUnitary(qml.matrix(op), op.wires) for op in tape.operations])
[tape_3], _ = qml.transforms.unitary_to_rot(tape_2.copy())
state = qml.matrix(tape_3, wire_order=range(2))[:, 0]
expected = qml.matrix(tape, wire_order=range(2))[:, 0]
assert abs(np.vdot(expected, state)) > 0.9999985, f"WRONG: the state is {state}"
