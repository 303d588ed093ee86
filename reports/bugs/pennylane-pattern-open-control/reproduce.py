# pennylane, compile (match_relative_phase_toffoli): the probabilities are off by 0.25
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=1)
    qml.Hadamard(wires=2)
    qml.ctrl(qml.Toffoli(wires=[1, 2, 3]), control=0, control_values=[0])
    qml.sample(wires=range(0, 4))
tape_2 = qml.transforms.match_relative_phase_toffoli(tape.copy())[0][0]
device = qml.device('default.qubit', wires=range(0, 4), seed=177)
samples = qml.execute([qml.tape.QuantumScript(tape_2.operations, tape_2.measurements, shots=1000)], device)[0]
rows = np.reshape(samples, (1000, -1))

observed = {}
for row in rows:
    key = "".join(str(int(bit)) for bit in row)
    observed[key] = round(observed.get(key, 0) + 1 / 1000, 9)
expected = {'0000': 0.25, '0010': 0.25, '0100': 0.25, '0111': 0.25}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.13:
    raise SystemExit("WRONG: the outcomes differ")
