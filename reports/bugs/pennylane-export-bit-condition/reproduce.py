# pennylane, export (qasm2): the export is not valid OpenQASM: in OpenQASM 2, a condition tests
# a whole register
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

with qml.tape.QuantumTape() as tape:
    m0 = qml.measure(0)
    qml.cond(m0, qml.Hadamard)(wires=0)
    qml.sample(wires=range(0, 1))
    qml.sample(m0)
measured = qml.tape.QuantumScript(tape.operations, [])
exported = qml.to_openqasm(measured, wires=qml.wires.Wires([0]))

print(exported)
invalid = 'if(mcms[0]==1) h q[0];'
if invalid in [line.strip() for line in exported.splitlines()]:
    raise SystemExit("WRONG: this line is not valid OpenQASM")
