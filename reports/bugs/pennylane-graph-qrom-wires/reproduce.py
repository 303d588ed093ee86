# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

def part_of(tape, operations, measurements):
    import pennylane as qml
    return qml.tape.QuantumScript([tape.operations[each] for each in operations], [tape.measurements[each] for each in measurements])


def decompose_by_graph(tape, names):
    import pennylane as qml
    qml.decomposition.enable_graph()
    try:
        return qml.transforms.decompose(tape, gate_set={*names, 'MidMeasureMP', 'Barrier'})[0][0]
    finally:
        qml.decomposition.disable_graph()

specimen = [
    qml.RY(-0.97, 0),
    qml.RY(-0.98, 1),
    qml.QROM([[0, 1], [1, 1], [1, 0]], [0, 1], [2, 3], [4, 5]),
]
operations = [
    specimen[0],
    specimen[1],
    specimen[2],
    qml.RX(1.1, 0),
    qml.RX(1.1, 1),
    qml.RX(1.1, 2),
    qml.RX(1.1, 3),
    qml.RX(1.1, 4),
    qml.RX(1.1, 5),
]
tape = qml.tape.QuantumScript(operations)
reduced = part_of(tape, [2], [])
adopted = qml.tape.QuantumScript(reduced.operations, [qml.sample(wires=[0, 1, 2, 3, 4, 5])])
decompose_by_graph(adopted, ['RX', 'RY', 'RZ', 'CNOT', 'GlobalPhase'])
