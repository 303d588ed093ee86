# pennylane, import (import): NameError: Attempt to reference wire(s): {'r0'} that have not been
# declared in global
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

text = '''\
qubit[1] q0;
let r0 = q0;
x r0[0];
'''
program = qml.from_qasm3(text)
with qml.tape.QuantumTape() as tape:
    program()
