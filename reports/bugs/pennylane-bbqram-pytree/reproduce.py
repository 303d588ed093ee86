# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

def part_of(tape, operations, measurements):
    import pennylane as qml
    return qml.tape.QuantumScript([tape.operations[each] for each in operations], [tape.measurements[each] for each in measurements])


def copies_and_original(op):
    import copy
    import pennylane as qml
    rebound = qml.ops.functions.bind_new_parameters(op, op.data)
    copies = (copy.deepcopy(op), type(op)._unflatten(*op._flatten()), rebound)
    return ([qml.matrix(each, op.wires) for each in copies], [qml.matrix(op, op.wires)] * 3)

specimen = [qml.RY(2.13, 0), qml.BBQRAM([[0], [1]], [0], [1], [2, 3, 4, 5])]
operations = [
    specimen[0],
    specimen[1],
    qml.RX(1.1, 0),
    qml.RX(1.1, 1),
    qml.RX(1.1, 2),
    qml.RX(1.1, 3),
    qml.RX(1.1, 4),
    qml.RX(1.1, 5),
]
tape = qml.tape.QuantumScript(operations)
reduced = part_of(tape, [1], [])
adopted = qml.tape.QuantumScript(reduced.operations, [qml.sample(wires=[0, 1, 2, 3, 4, 5])])
copies_and_original(adopted.operations[0])
