# pennylane, export (qasm2): ValueError: Precision not allowed in integer format specifier
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

text = '''\
qreg q[1];
rx(0) q[0];
'''
program = qml.from_qasm3(text)
with qml.tape.QuantumTape() as tape:
    context = program()
    qml.sample(wires=['q[0]'])
measured = qml.tape.QuantumScript(tape.operations, [qml.sample(wires=['q[0]'])])
qml.to_openqasm(measured, wires=qml.wires.Wires(['q[0]']), precision=10)
