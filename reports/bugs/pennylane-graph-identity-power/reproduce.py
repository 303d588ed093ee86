# pennylane, compile (decompose): ValueError: A decomposition of the name: null_decomp already
# exists!
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml


def decompose_by_graph(tape, names):
    import pennylane as qml
    qml.decomposition.enable_graph()
    try:
        return qml.transforms.decompose(tape, gate_set={*names, 'MidMeasureMP', 'Barrier'})[0][0]
    finally:
        qml.decomposition.disable_graph()


with qml.tape.QuantumTape() as tape:
    qml.pow(qml.Identity(wires=0), 0)
    qml.sample(wires=range(0, 1))
decompose_by_graph(tape, ['RX', 'RY', 'RZ', 'CNOT', 'GlobalPhase'])
