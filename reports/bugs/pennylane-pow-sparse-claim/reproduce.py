# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
import sys

with qml.tape.QuantumTape() as tape:
    qml.pow(qml.CZ(wires=[0, 1]), 2)
op = tape.operations[0]
claim = getattr(op, 'has_sparse_matrix', None)
if claim is None or len(op.wires) > 6:
    sys.exit()
try:
    op.sparse_matrix()
    is_defined = True
except qml.operation.SparseMatrixUndefinedError:
    is_defined = False
sides = (float(claim), float(is_defined))
assert np.allclose(*sides, rtol=0, atol=0.0001), f"WRONG: these two should be equal:\n{np.round(sides, 4)}"
