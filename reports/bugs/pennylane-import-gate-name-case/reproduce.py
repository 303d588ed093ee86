# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

tape = qml.tape.make_qscript(qml.from_qasm3('''\
OPENQASM 3.0;
gate X a { }
qubit q;
X q;
'''))()
state = qml.matrix(tape, wire_order=['q'])[:, 0]
expected = [1, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
