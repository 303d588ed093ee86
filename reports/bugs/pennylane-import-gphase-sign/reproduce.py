# pennylane, import (import): the probabilities agree, but the state is off by 1.41
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

text = '''\
qubit[1] q;
h q[0];
ctrl @ gphase(pi/2) q[0];
'''
program = qml.from_qasm3(text)
with qml.tape.QuantumTape() as tape:
    context = program()
    qml.sample(wires=['q[0]'])
device = qml.device('default.qubit', wires=['q[0]'])
state = qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)[0]

import numpy as np

observed = np.ravel(state)
places = list(range(0, 1))  # where each qubit is, from the most significant
axes = [2] * (len(observed).bit_length() - 1)
observed = np.moveaxis(observed.reshape(axes), places, range(1))
amplitudes = {0: (0.707107+0j), 1: 0.707107j}
expected = np.array(list(amplitudes.values()))
observed = observed.reshape(2, -1)[list(amplitudes), 0]
observed = observed * np.exp(1j * np.angle(np.vdot(observed, expected)))  # global phase
print("expected:", expected)
print("observed:", observed.round(8))
if not np.linalg.norm(observed - expected) < 0.71:
    raise SystemExit("WRONG: the states differ")
