# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.BasisState(np.array([1, 1, 1, 1]), [3, 0, 2, 1])
    qml.adjoint(qml.BasisState(np.array([1, 1, 1, 1]), [3, 0, 2, 1]))
qml.transforms.cancel_inverses(tape)
