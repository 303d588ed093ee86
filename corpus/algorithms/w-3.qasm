// A W state of 3 qubits: each keeps its share of one excitation, and passes on the rest.
// tags: algorithm, w-state, qasm2
// expect: 001 = 1/3, 010 = 1/3, 100 = 1/3
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
x q[0];
cry(1.910633236249019) q[0], q[1];
cx q[1], q[0];
cry(1.570796326794897) q[1], q[2];
cx q[2], q[1];
measure q -> c;
