# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

def copies_and_original(op):
    import copy
    import pennylane as qml
    rebound = qml.ops.functions.bind_new_parameters(op, op.data)
    copies = (copy.deepcopy(op), type(op)._unflatten(*op._flatten()), rebound)
    return ([qml.matrix(each, op.wires) for each in copies], [qml.matrix(op, op.wires)] * 3)

with qml.tape.QuantumTape() as tape:
    qml.ctrl(qml.QubitUnitary(np.array([[0.0, 1.0], [1.0, 0.0]]), [1]), control=0, control_values=[0])
sides = copies_and_original(tape.operations[0])
print(*np.round(sides or [], 4), sep="\n")
assert not (sides and (not np.allclose(*sides, rtol=0, atol=0.0001))), "WRONG: the two disagree"
