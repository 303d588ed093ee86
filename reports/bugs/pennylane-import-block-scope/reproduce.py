# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

tape = qml.tape.make_qscript(qml.from_qasm3('''\
qubit[2] q0;
int v0 = 0;
if (1) {
  int v0 = 1;
}
x q0[v0];
'''))()
state = qml.matrix(tape, wire_order=['q0[0]', 'q0[1]'])[:, 0]
expected = [0, 0, 1, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
