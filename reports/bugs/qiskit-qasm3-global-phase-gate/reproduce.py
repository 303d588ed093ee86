# qiskit, export (qasm3): the export is not valid OpenQASM: syntax error: unexpected '{'
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm3 as qasm3
from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit.circuit.library import GlobalPhaseGate

creg = ClassicalRegister(1, 'c')
circuit = QuantumCircuit(QuantumRegister(1, 'q'), creg)
circuit.append(GlobalPhaseGate(0.0).inverse(), [])
circuit.measure(0, 0)
exported = qasm3.dumps(circuit)

print(exported)
invalid = 'gate global_phase(p0) {'
if invalid in [line.strip() for line in exported.splitlines()]:
    raise SystemExit("WRONG: this line is not valid OpenQASM")
