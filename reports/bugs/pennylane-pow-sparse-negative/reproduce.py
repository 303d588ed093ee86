# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml
import sys

with qml.tape.QuantumTape() as tape:
    qml.pow(qml.Hadamard(wires=0), -1)
op = tape.operations[0]
claim = getattr(op, 'has_sparse_matrix', None)
if claim is None or len(op.wires) > 6:
    sys.exit()
try:
    op.sparse_matrix()
    is_defined = True
except qml.operation.SparseMatrixUndefinedError:
    is_defined = False
