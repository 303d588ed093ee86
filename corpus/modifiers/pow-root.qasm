// pow(0.5) @ rx(1.4) on three copies of a tilted state, read along X, Y and Z.
// tags: modifier, qasm3
// expect: 000 = 0.366724910835, 001 = 0.052389272976, 010 = 0.360126885727, 011 = 0.051446697961
// expect: 100 = 0.074746512223, 101 = 0.010678073175, 110 = 0.073401691215, 111 = 0.010485955888
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
ry(pi/3) q;
rz(pi/6) q;
pow(0.5) @ rx(1.4) q;
h q[0];
rx(pi/2) q[1];
c = measure q;
