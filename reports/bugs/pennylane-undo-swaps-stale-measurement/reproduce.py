# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    m0 = qml.measure(0)
    qml.SWAP(wires=[0, 1])
    qml.sample(wires=range(2))
    qml.sample(m0)
[tape_2], _ = qml.transforms.undo_swaps(tape)
device = qml.device('default.qubit', wires=range(2), seed=0)
qml.execute([qml.tape.QuantumScript(tape_2.operations, [tape_2.measurements[1]], shots=1)], device, mcm_method='one-shot')
