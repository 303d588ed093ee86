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

specimen = qml.TwoLocalSwapNetwork([2, 0, 1])
operations = [
    qml.RY(0.7, 0),
    qml.RY(1.0, 1),
    qml.RY(1.3, 2),
    specimen,
    qml.RX(1.1, 0),
    qml.RX(1.1, 1),
    qml.RX(1.1, 2),
]
tape = qml.tape.QuantumScript(operations)
adopted = qml.tape.QuantumScript(part_of(tape, [3], []).operations, [qml.sample(wires=[0, 1, 2])])
copies_and_original(adopted.operations[0])
