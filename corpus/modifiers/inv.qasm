// inv @ u3(0.9, -0.4, 2.1) on three copies of a tilted state, read along X, Y and Z.
// tags: modifier, qasm3
// expect: 000 = 0.248520300062, 001 = 0.056365851876, 010 = 0.452420648234, 011 = 0.102611638719
// expect: 100 = 0.040484201786, 101 = 0.009182052817, 110 = 0.073699769439, 111 = 0.016715537067
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
ry(pi/3) q;
rz(pi/6) q;
inv @ u3(0.9, -0.4, 2.1) q;
h q[0];
rx(pi/2) q[1];
c = measure q;
