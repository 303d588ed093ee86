# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.CNOT(wires=[3, 2])
    qml.X(wires=2)
    qml.X(wires=3)
    qml.S(wires=2)
    qml.S(wires=2)
    qml.sample(wires=range(4))
result = [qml.tape.QuantumScript([qml.S(0), qml.S(0), qml.Z(0)]), qml.tape.QuantumScript([qml.CNOT([0, 1]), qml.X(0), qml.CNOT([0, 1]), qml.X(0), qml.X(1)])]
[tape_2], _ = qml.transforms.pattern_matching_optimization(tape, pattern_tapes=result)
state = qml.matrix(tape_2, wire_order=range(4))[:, 0]
expected = qml.matrix(tape, wire_order=range(4))[:, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
