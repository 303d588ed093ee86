# qiskit, export (qasm2): the probabilities are off by 1
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm2 as qasm2
from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit import transpile
from qiskit.transpiler import CouplingMap

creg = ClassicalRegister(3, 'c0')
creg_2 = ClassicalRegister(3, 'c1')
circuit = QuantumCircuit(QuantumRegister(3, 'q'), creg, creg_2)
circuit.cx(0, 1)
circuit.cx(0, 2)
with circuit.if_test((creg, 0)):
    circuit.x(0)
circuit.measure(0, 3)
circuit.measure(1, 4)
circuit.measure(2, 5)
compiled = transpile(circuit, optimization_level=2, basis_gates=['rz', 'sx', 'x', 'cx', 'if_else'], coupling_map=CouplingMap.from_line(3), seed_transpiler=1)
layout = compiled.layout.final_index_layout()
exported = qasm2.dumps(compiled)

print(exported)
# By the OpenQASM specification, this program does not do what the circuit does.
wrong = ['OPENQASM 2.0;',
 'include "qelib1.inc";',
 'qreg q[3];',
 'creg c0[3];',
 'creg c1[3];',
 'cx q[1],q[0];',
 'cx q[1],q[2];',
 'if (c0 == 0) x q[0];',
 'measure q[1] -> c1[0];',
 'measure q[0] -> c1[1];',
 'measure q[2] -> c1[2];']
if wrong == [line for line in exported.splitlines() if line and line[:2] != "//"]:
    raise SystemExit("WRONG: the export means something else")
