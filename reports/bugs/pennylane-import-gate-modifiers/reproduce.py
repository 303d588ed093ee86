# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

tape = qml.tape.make_qscript(qml.from_qasm3('''\
gate g0 a0 {
  ry(1) a0;
}
qubit q0;
inv @ g0 q0;
'''))()
state = qml.matrix(tape, wire_order=['q0'])[:, 0]
expected = [0.8776, -0.4794]
assert abs(np.vdot(expected, state)) > 0.89, f"WRONG: the state is {state}"
