# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

program = qml.from_qasm3('''\
qreg q[2];
creg c[2];
h q[0];
measure q -> c;
if (c == 1) h q[1];
''')
with qml.tape.QuantumTape() as tape:
    context = program()
    qml.sample(wires=['q[0]', 'q[1]'])
    qml.sample(context['vars']['c'].val[0])
device = qml.device('default.qubit', wires=['q[0]', 'q[1]'], seed=177)
samples = qml.execute([qml.tape.QuantumScript(tape.operations, [qml.sample(wires=['q[1]']), tape.measurements[1]], shots=1000)], device, mcm_method='tree-traversal')[0]
rows = np.column_stack(samples)
share = sum(list(row) == [0, 1] for row in rows) / 1000
assert abs(share - 0.25) < 0.13, f"WRONG: 01 has {share} of the shots, not 0.25"
