# qiskit, export (qasm3): the export is not valid OpenQASM: syntax error: unexpected '{'
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm3 as qasm3
from qiskit import ClassicalRegister

source = '''\
OPENQASM 3.0;
qubit[1] q0;
let r0 = q0[0:0];
'''
circuit = qasm3.loads(source)
circuit.add_register(ClassicalRegister(1, 'final'))
circuit.measure(0, 0)
exported = qasm3.dumps(circuit, allow_aliasing=True)

print(exported)
invalid = 'let q0 = {_qubit0};'
if invalid in [line.strip() for line in exported.splitlines()]:
    raise SystemExit("WRONG: this line is not valid OpenQASM")
