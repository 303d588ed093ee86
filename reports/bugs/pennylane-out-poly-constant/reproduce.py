# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

circuit = qml.tape.QuantumScript([qml.X(1), qml.OutPoly(lambda x: x + 1, [[0]], [1, 2], 3, [3, 4])])
state = qml.matrix(circuit, wire_order=[0, 1, 2, 3, 4])[:, 0]
expected = [1]
assert abs(np.vdot(expected, np.ravel(state)[[0]])) > 0.75, f"WRONG: those amplitudes are {np.ravel(state)[[0]]}"
