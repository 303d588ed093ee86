# pennylane, import (import): ValueError: The truth value of a MeasurementValue is undefined. To
# condition on a MeasurementValue, please use qp.cond instead.
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

text = '''\
qubit q0;
bit c0;
c0 = measure q0;
if (!c0) x q0;
'''
program = qml.from_qasm3(text)
with qml.tape.QuantumTape() as tape:
    program()
