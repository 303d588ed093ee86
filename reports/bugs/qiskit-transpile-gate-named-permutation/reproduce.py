# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm2 as qasm2
from qiskit import transpile

circuit = qasm2.loads('''\
OPENQASM 2.0;
include "qelib1.inc";
gate permutation q0 {
}
qreg q[1];
permutation q[0];
''', custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
transpile(circuit, optimization_level=2, basis_gates=['rz', 'sx', 'x', 'cx'], seed_transpiler=1)
