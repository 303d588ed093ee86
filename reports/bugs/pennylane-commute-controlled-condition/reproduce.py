# pennylane, compile (commute_controlled): the probabilities are off by 0.5
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
    qml.CNOT(wires=[0, 1])
    m0 = qml.measure(0)
    qml.cond(m0, qml.X)(wires=1)
    qml.sample(wires=range(0, 2))
    qml.sample(m0)
tape_2 = qml.transforms.commute_controlled(tape.copy(), direction='left')[0][0]
device = qml.device('default.qubit', wires=range(0, 2), seed=177)
samples = qml.execute([qml.tape.QuantumScript(tape_2.operations, [qml.sample(wires=[1]), tape_2.measurements[1]], shots=500)], device, mcm_method='tree-traversal')[0]
rows = np.column_stack(samples)

observed = {}
for row in rows:
    key = "".join(str(int(bit)) for bit in row)
    observed[key] = round(observed.get(key, 0) + 1 / 500, 9)
expected = {'00': 0.5, '01': 0.5}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.25:
    raise SystemExit("WRONG: the outcomes differ")
