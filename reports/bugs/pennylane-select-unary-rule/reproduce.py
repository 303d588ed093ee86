# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Select([qml.X(wires=7), qml.X(wires=7)], [4, 5, 0, 1], work_wires=[6, 2, 3])
with qml.tape.QuantumTape() as tape_2:
    for place, op in enumerate(tape.operations):
        name, rule = {0: ('Select', 1)}[place]
        list(qml.list_decomps(name))[rule](*op.data, wires=op.wires, **op.hyperparameters)
state = qml.matrix(tape_2, wire_order=range(8))[:, 0]
expected = [1]
assert abs(np.vdot(expected, np.ravel(state)[[1]])) > 0.75, f"WRONG: those amplitudes are {np.ravel(state)[[1]]}"
