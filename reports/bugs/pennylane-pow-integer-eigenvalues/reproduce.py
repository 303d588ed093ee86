# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
import sys

with qml.tape.QuantumTape() as tape:
    qml.pow(qml.ECR(wires=[0, 1]), -1)
op = tape.operations[0]
if not op.has_matrix or len(op.wires) > 3:
    sys.exit()
(np.poly(op.eigvals()), np.poly(op.matrix()))
