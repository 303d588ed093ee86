# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

x = qml.numpy.array([0.5], requires_grad=True)
device = qml.device('default.qubit', wires=2)

def circuit(x):
    qml.BasisState(np.array([0]), [0])
    qml.RX(x[0], wires=0)
    return qml.expval(qml.Z(0))

qml.adjoint_metric_tensor(qml.QNode(circuit, device))(x)
