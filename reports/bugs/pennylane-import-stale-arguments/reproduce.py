# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

tape = qml.tape.make_qscript(qml.from_qasm3('''\
gate first a, b { x a; }
qubit a;
qubit b;
first b, a;
first a, b;
'''))()
state = qml.matrix(tape, wire_order=['a', 'b'])[:, 0]
expected = [0, 0, 0, 1]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
