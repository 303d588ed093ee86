# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

@qml.qnode(qml.device("default.qubit"))
def circuit(angle):
    qml.DoubleExcitation(angle, wires=[0, 1, 2, 3])
    return qml.expval(qml.Z(0))

qnode = circuit.update(device=qml.device('default.mixed'), diff_method='backprop')
qml.jacobian(qnode)(qml.numpy.array(0.8, requires_grad=True))
