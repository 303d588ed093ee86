# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
import sys

circuit = qml.tape.QuantumScript([qml.prod(qml.RY(1.0, 1), qml.IsingXX(1.0, [0, 1]))])
op = circuit.operations[0]
if not (op.has_diagonalizing_gates and op.has_matrix):
    sys.exit()
getattr(qml.ops.CompositeOp, '_eigs', {}).clear()
gates = qml.tape.QuantumScript([qml.Identity(op.wires), *op.diagonalizing_gates()])
change = qml.matrix(gates, wire_order=op.wires)
sides = (change.conj().T @ np.diag(op.eigvals()) @ change, qml.matrix(op, op.wires))
assert np.allclose(*sides, rtol=0, atol=0.0001), f"WRONG: these two should be equal:\n{np.round(sides, 4)}"
