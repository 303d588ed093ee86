# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

circuit = qml.tape.QuantumScript([qml.Hadamard(0), qml.CRot(pi, pi / 2, 0.0, [0, 1])])
tape = qml.simplify(circuit.copy())[0][0]
state = qml.matrix(tape, wire_order=[0, 1])[:, 0]
expected = [0.70711, 0, -0.5j, -0.5j]
assert abs(np.vdot(expected, state)) > 0.927, f"WRONG: the state is {state}"
