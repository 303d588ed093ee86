# pennylane, import (import): the probabilities are off by 1
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import numpy as np
import pennylane as qml

text = '''\
OPENQASM 3.0;
gate X a { }
qubit q;
X q;
'''
program = qml.from_qasm3(text)
with qml.tape.QuantumTape() as tape:
    context = program()
    qml.sample(wires=['q'])
device = qml.device('default.qubit', wires=['q'], seed=177)
samples = qml.execute([qml.tape.QuantumScript(tape.operations, tape.measurements, shots=500)], device)[0]
rows = np.reshape(samples, (500, -1))

observed = {}
for row in rows:
    key = "".join(str(int(bit)) for bit in row)
    observed[key] = round(observed.get(key, 0) + 1 / 500, 9)
expected = {'0': 1.0}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.5:
    raise SystemExit("WRONG: the outcomes differ")
