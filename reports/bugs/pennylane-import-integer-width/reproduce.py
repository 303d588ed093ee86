# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

tape = qml.tape.make_qscript(qml.from_qasm3('''\
qubit q0;
uint[1] v0 = 3;
v0 += 1;
if (v0 == 0) x q0;
'''))()
state = qml.matrix(tape, wire_order=['q0'])[:, 0]
expected = [0, 1]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
