// Cirq 1.7.0's importer reduces cu3's theta modulo 2*pi, and so loses a sign.
// tags: bug, cirq, qasm2
// expect: 00 = 0.870512701892, 01 = 0.004487298108, 10 = 1/16, 11 = 1/16
// route: cirq+import
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
h q[0];
cu3(-pi/3,0,0) q[0],q[1];
h q[0];
measure q[0] -> c[0];
measure q[1] -> c[1];
