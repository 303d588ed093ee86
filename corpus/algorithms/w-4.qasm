// A W state of 4 qubits: each keeps its share of one excitation, and passes on the rest.
// tags: algorithm, w-state, qasm3
// expect: 0001 = 1/4, 0010 = 1/4, 0100 = 1/4, 1000 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
bit[4] c;
x q[0];
cry(2*arccos(sqrt(1.0/4))) q[0], q[1];
cx q[1], q[0];
cry(2*arccos(sqrt(1.0/3))) q[1], q[2];
cx q[2], q[1];
cry(2*arccos(sqrt(1.0/2))) q[2], q[3];
cx q[3], q[2];
c = measure q;
