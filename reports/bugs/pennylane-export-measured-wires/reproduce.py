# pennylane, export (qasm2): the probabilities are off by 0.5
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=1)
    qml.sample(wires=range(0, 2))
measured = qml.tape.QuantumScript(tape.operations, [qml.sample(wires=[0, 1])])
exported = qml.to_openqasm(measured, wires=qml.wires.Wires([0, 1]), measure_all=False)

print(exported)
# By the OpenQASM specification, this program does not do what the circuit does.
wrong = ['OPENQASM 2.0;',
 'include "qelib1.inc";',
 'qreg q[2];',
 'creg c[2];',
 'h q[1];',
 'measure q[1] -> c[0];',
 'measure q[0] -> c[1];']
if wrong == [line for line in exported.splitlines() if line and line[:2] != "//"]:
    raise SystemExit("WRONG: the export means something else")
