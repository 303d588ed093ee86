// pytket-cirq 0.43.0: cirq_to_tk crashes on a measurement of two qubits, which the form makes.
// tags: bug, converter, qasm2
// route: cirq+convert,to=pytket,by=pytket,form=joint
// expect: 00 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
measure q -> c;
