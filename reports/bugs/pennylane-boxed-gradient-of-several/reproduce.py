# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

@qml.qnode(qml.device("default.qubit"), max_diff=2)
def circuit(angle):
    qml.RY(angle, 0)
    qml.RX(angle, 0)
    return qml.expval(qml.Z(0)), qml.expval(qml.X(0))

qnode = circuit.update(device=qml.device('default.qubit'), diff_method='parameter-shift')
jacobians = [qml.jacobian(lambda *given: qml.math.hstack(qnode(*given)))(qml.numpy.array(0.8, requires_grad=True))]
values = [[jacobians[0][(0,)]], [jacobians[0][(1,)]]]
assert not np.asarray(values).dtype == object, "WRONG: a value is no number"
