# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

@qml.qnode(qml.device("default.qubit"), max_diff=2)
def circuit(angle):
    qml.RY(angle, 0)
    return qml.expval(qml.Z(0)), qml.expval(qml.X(0))

device = qml.device('default.qubit')
qnode = circuit.update(device=device, diff_method='hadamard', gradient_kwargs={'mode': 'direct'})
qml.jacobian(lambda *given: qml.math.hstack(qnode(*given)))(qml.numpy.array(0.8, requires_grad=True))
