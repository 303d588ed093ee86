# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import copy
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.ctrl(qml.QubitUnitary(np.array([[0.0, 1.0], [1.0, 0.0]]), [1]), control=0, control_values=[0])
op = tape.operations[0]
rebound = qml.ops.functions.bind_new_parameters(op, op.data)
copies = (copy.deepcopy(op), type(op)._unflatten(*op._flatten()), rebound)
sides = ([qml.matrix(each, op.wires) for each in copies], [qml.matrix(op, op.wires)] * 3)
assert np.allclose(*sides, rtol=0, atol=0.0001), f"WRONG: these two should be equal:\n{np.round(sides, 4)}"
