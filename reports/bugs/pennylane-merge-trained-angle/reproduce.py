# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

x = qml.numpy.array([0.6], requires_grad=True)
device = qml.device('default.qubit', wires=1)

def circuit(x):
    qml.RX(0.0, wires=0)
    qml.RX(x[0], wires=0)
    return qml.expval(qml.Identity(0))

qml.jacobian(qml.transforms.merge_rotations(qml.QNode(circuit, device, diff_method='backprop')))(x)
