# pennylane, import (import): the number of qubits went from 1 to 2
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

text = '''\
qubit[1] q0;
x q0;
'''
program = qml.from_qasm3(text)
with qml.tape.QuantumTape() as tape:
    context = program()
    qml.sample(wires=['q0[0]'])
device = qml.device('default.qubit', wires=['q0[0]', 'q0'])
state = qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)[0]

import numpy as np

qubits = len(np.abs(np.ravel(state)) ** 2).bit_length() - 1
if qubits != 1:
    raise SystemExit("WRONG: the result is not one of 1 qubits")
