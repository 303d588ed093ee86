# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

program = qml.from_qasm3('''\
qreg q[1];
creg c[1];
measure q -> c;
if (c == 0) h q[0];
''')
with qml.tape.QuantumTape() as tape:
    program()
    qml.sample(wires=['q[0]'])
device = qml.device('default.qubit', wires=['q[0]'], seed=177)
samples = qml.execute([qml.tape.QuantumScript(tape.operations, tape.measurements, shots=500)], device, mcm_method='tree-traversal')[0]
rows = np.reshape(samples, (500, -1))
share = sum(list(row) == [0] for row in rows) / 500
assert abs(share - 0.5) < 0.25, f"WRONG: 0 has {share} of the shots, not 0.5"
