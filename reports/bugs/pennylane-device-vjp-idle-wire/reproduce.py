# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

x = qml.numpy.array([0.3], requires_grad=True)
device = qml.device('default.qubit', wires=4)

def circuit(x):
    qml.RX(x[0], wires=0)
    qml.CNOT(wires=[3, 1])
    return qml.expval(qml.Z(2))

qml.jacobian(qml.QNode(circuit, device, diff_method='adjoint', device_vjp=True))(x)
