# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

def eigenvalues_and_matrix(op):
    import numpy as np
    if not op.has_matrix or len(op.wires) > 3:
        return None
    return (np.poly(op.eigvals()), np.poly(op.matrix()))

with qml.tape.QuantumTape() as tape:
    qml.pow(qml.ECR(wires=[0, 1]), -1)
eigenvalues_and_matrix(tape.operations[0])
