# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

tape = qml.tape.make_qscript(qml.from_qasm3('''\
qubit[1] q;
h q[0];
ctrl @ gphase(pi/2) q[0];
'''))()
state = qml.matrix(tape, wire_order=['q[0]'])[:, 0]
expected = [0.7071, 0.7071j]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
