# pennylane, import (import): TypeError: '<' not supported between instances of 'slice' and
# 'int'
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

text = '''\
qubit[1] q0;
x q0[0:0];
'''
program = qml.from_qasm3(text)
with qml.tape.QuantumTape() as tape:
    program()
