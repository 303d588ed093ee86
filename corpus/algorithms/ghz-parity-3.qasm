// A GHZ state read along X has even parity, which a mixture would not.
// tags: algorithm, ghz, qasm2
// expect: 000 = 1/4, 011 = 1/4, 101 = 1/4, 110 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
h q[0];
cx q[0], q[1];
cx q[0], q[2];
h q;
measure q -> c;
