# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

program = qml.from_qasm3('''\
qubit q0;
bit[2] c0 = "00";
c0[1] = 1;
if (c0 == 2) x q0;
''')
with qml.tape.QuantumTape() as tape:
    program()
    qml.sample(wires=['q0'])
device = qml.device('default.qubit', wires=['q0'], seed=177)
rows = np.reshape(qml.execute([tape.copy(shots=500)], device)[0], (500, -1))
share = sum(list(row) == [1] for row in rows) / 500
assert abs(share - 1) < 0.5, f"WRONG: 1 has {share} of the shots, not 1"
