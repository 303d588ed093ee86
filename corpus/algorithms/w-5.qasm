// A W state of 5 qubits: each keeps its share of one excitation, and passes on the rest.
// tags: algorithm, w-state, qasm3
// expect: 00001 = 1/5, 00010 = 1/5, 00100 = 1/5, 01000 = 1/5, 10000 = 1/5
OPENQASM 3.0;
include "stdgates.inc";
qubit[5] q;
bit[5] c;
x q[0];
cry(2*arccos(sqrt(1.0/5))) q[0], q[1];
cx q[1], q[0];
cry(2*arccos(sqrt(1.0/4))) q[1], q[2];
cx q[2], q[1];
cry(2*arccos(sqrt(1.0/3))) q[2], q[3];
cx q[3], q[2];
cry(2*arccos(sqrt(1.0/2))) q[3], q[4];
cx q[4], q[3];
c = measure q;
