# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

tape = qml.tape.make_qscript(qml.from_qasm3('''\
qreg q[1];
rx(0) q[0];
rx(pi) q[0];
'''))()
[tape_2], _ = qml.transforms.merge_rotations(tape.copy())
state = qml.matrix(tape_2, wire_order=['q[0]'])[:, 0]
expected = qml.matrix(tape, wire_order=['q[0]'])[:, 0]
assert abs(np.vdot(expected, state)) > 0.99937, f"WRONG: the state is {state}"
