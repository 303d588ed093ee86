# pennylane, export (qasm2): the export is not valid OpenQASM: gate 'id' takes 1 qubit, not 2
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.ctrl(qml.Identity(wires=1), control=0)
    qml.sample(wires=range(0, 2))
measured = qml.tape.QuantumScript(tape.operations, [qml.sample(wires=[0, 1])])
exported = qml.to_openqasm(measured, wires=qml.wires.Wires([0, 1]))

print(exported)
invalid = 'id q[0],q[1];'
if invalid in [line.strip() for line in exported.splitlines()]:
    raise SystemExit("WRONG: this line is not valid OpenQASM")
