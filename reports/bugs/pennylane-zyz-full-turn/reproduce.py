# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
import sys
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.ctrl(qml.adjoint(qml.PhaseShift(2 * pi, wires=1)), control=0)
op = tape.operations[0]
if not (op.has_matrix and op.has_decomposition):
    sys.exit()
parts = qml.tape.QuantumScript(op.decomposition())
tape_2 = qml.tape.QuantumScript([qml.Identity(op.wires), *parts])
sides = (op.matrix(), qml.matrix(tape_2, wire_order=op.wires))
assert np.allclose(*sides, rtol=0, atol=0.0001), f"WRONG: these two should be equal:\n{np.round(sides, 4)}"
