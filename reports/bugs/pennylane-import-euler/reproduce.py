# pennylane, import (import): TypeError: Attempt to use undeclared variable euler in global
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

text = '''\
qubit q0;
rx(pi*log(euler)) q0;
'''
program = qml.from_qasm3(text)
with qml.tape.QuantumTape() as tape:
    program()
