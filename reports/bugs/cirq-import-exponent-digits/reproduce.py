# Fails on cirq-core 1.8.0; passes once mended.
from cirq.contrib.qasm_import import circuit_from_qasm

circuit_from_qasm('''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
rx(pi*10.0e-1) q[0];
''')
