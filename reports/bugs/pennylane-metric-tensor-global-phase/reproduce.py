# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

x = qml.numpy.array([1.1], requires_grad=True)
device = qml.device('default.qubit', wires=2)

def circuit(x):
    return qml.expval(qml.Z(0))

qml.metric_tensor(qml.QNode(circuit, device), aux_wire=1)(x)
