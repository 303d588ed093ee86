# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

tape = qml.tape.make_qscript(qml.from_qasm3('''\
qubit q0;
for int v0 in [0:0] {
  rx(1) q0;
}
'''))()
state = qml.matrix(tape, wire_order=['q0'])[:, 0]
expected = [0.87758, -0.47943j]
assert abs(np.vdot(expected, state)) > 0.969, f"WRONG: the state is {state}"
