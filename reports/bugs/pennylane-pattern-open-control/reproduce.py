# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=1)
    qml.Hadamard(wires=2)
    qml.ctrl(qml.Toffoli(wires=[1, 2, 3]), control=0, control_values=[0])
[tape_2], _ = qml.transforms.match_relative_phase_toffoli(tape)
state = qml.matrix(tape_2, wire_order=range(4))[:, 0]
expected = qml.matrix(tape, wire_order=range(4))[:, 0]
assert abs(np.vdot(expected, state)) > 0.938, f"WRONG: the state is {state}"
