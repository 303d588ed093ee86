# qiskit, export (qasm3_experimental): the export is not valid OpenQASM: gate 'rzz' is not
# defined: stdgates.inc lacks it
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm3 as qasm3
from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister

creg = ClassicalRegister(2, 'c')
circuit = QuantumCircuit(QuantumRegister(2, 'q'), creg)
circuit.rzz(0.0, 0, 1)
circuit.measure(0, 0)
circuit.measure(1, 1)
exported = qasm3.dumps_experimental(circuit)

print(exported)
invalid = 'rzz(0) q[0], q[1];'
if invalid in [line.strip() for line in exported.splitlines()]:
    raise SystemExit("WRONG: this line is not valid OpenQASM")
