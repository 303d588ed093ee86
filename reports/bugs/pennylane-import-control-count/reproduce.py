# pennylane, import (import): ValueError: Hadamard: wrong number of wires. 2 wires given, 1
# expected.
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

text = '''\
qubit[3] q;
ctrl(2) @ h q[0], q[1], q[2];
'''
program = qml.from_qasm3(text)
with qml.tape.QuantumTape() as tape:
    program()
