# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

def decompose_by_graph(tape, names):
    import pennylane as qml
    qml.decomposition.enable_graph()
    try:
        return qml.transforms.decompose(tape, gate_set={*names, 'MidMeasureMP', 'Barrier'})[0][0]
    finally:
        qml.decomposition.disable_graph()

with qml.tape.QuantumTape() as tape:
    qml.ctrl(qml.pow(qml.RX(0.0, wires=1), 2), control=0)
decompose_by_graph(tape, ['RX', 'RY', 'RZ', 'CNOT', 'GlobalPhase'])
