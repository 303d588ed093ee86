# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
    qml.CNOT(wires=[0, 1])
    m0 = qml.measure(0)
    qml.cond(m0, qml.X)(wires=1)
    qml.sample(wires=range(2))
    qml.sample(m0)
[tape_2], _ = qml.transforms.commute_controlled(tape, direction='left')
device = qml.device('default.qubit', wires=range(2), seed=177)
samples = qml.execute([qml.tape.QuantumScript(tape_2.operations, [qml.sample(wires=[1]), tape_2.measurements[1]], shots=500)], device, mcm_method='tree-traversal')[0]
rows = np.column_stack(samples)
share = sum(list(row) == [0, 1] for row in rows) / 500
assert abs(share - 0.5) < 0.25, f"WRONG: 01 has {share} of the shots, not 0.5"
