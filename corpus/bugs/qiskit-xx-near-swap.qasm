// Qiskit 2.6.3: XXDecomposer drops a small rotation beside a swap, although it is told not to approximate.
// tags: bug, qiskit, qasm3
// route: qiskit+resynthesise,by=xx_whole
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
crx(0.01) q[1], q[0];
swap q[0], q[1];
