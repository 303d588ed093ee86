# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml
from math import pi

def part_of(tape, operations, measurements):
    import pennylane as qml
    return qml.tape.QuantumScript([tape.operations[each] for each in operations], [tape.measurements[each] for each in measurements])


def copies_and_original(op):
    import copy
    import pennylane as qml
    rebound = qml.ops.functions.bind_new_parameters(op, op.data)
    copies = (copy.deepcopy(op), type(op)._unflatten(*op._flatten()), rebound)
    return ([qml.matrix(each, op.wires) for each in copies], [qml.matrix(op, op.wires)] * 3)

specimen = [
    qml.RY(pi, 0),
    qml.RY(-1.64, 1),
    qml.SelectOnlyQRAM([[0, 1], [1, 1], [1, 0], [0, 0]], [0, 1], [2, 3]),
]
operations = [
    specimen[0],
    specimen[1],
    specimen[2],
    qml.RX(1.1, 0),
    qml.RX(1.1, 1),
    qml.RX(1.1, 2),
    qml.RX(1.1, 3),
]
tape = qml.tape.QuantumScript(operations)
reduced = part_of(tape, [2], [])
adopted = qml.tape.QuantumScript(reduced.operations, [qml.sample(wires=[0, 1, 2, 3])])
copies_and_original(adopted.operations[0])
