# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

program = qml.from_qasm3('''\
qubit q0;
bit c0;
int v0 = 0;
c0 = measure q0;
if (c0) v0 = 1;
rx(v0*pi) q0;
''')
with qml.tape.QuantumTape() as tape:
    program()
    qml.sample(wires=['q0'])
device = qml.device('default.qubit', wires=['q0'], seed=177)
samples = qml.execute([tape.copy(shots=500)], device, mcm_method='tree-traversal')[0]
rows = np.reshape(samples, (500, -1))
share = sum(list(row) == [0] for row in rows) / 500
assert abs(share - 1) < 0.5, f"WRONG: 0 has {share} of the shots, not 1"
