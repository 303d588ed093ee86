# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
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

specimen = qml.ControlledQubitUnitary(np.array([[(-0.24546246968596552+0.20600798095675749j), (0.9391406737879031-0.12378886296832534j)], [(-0.7945640332983277-0.5157294685651392j), (-0.1329762430365955-0.291562053481048j)]]), [2, 0, 1], control_values=[0, 1])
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
sides = copies_and_original(adopted.operations[0])
print(*np.round(sides or [], 4), sep="\n")
assert not (sides and (not np.allclose(*sides, rtol=0, atol=0.0001))), "WRONG: the two disagree"
