// pow(0) @ h on three copies of a tilted state, read along X, Y and Z.
// tags: modifier, qasm3
// expect: 000 = 0.470207292808, 001 = 0.067172470401, 010 = 0.186042707192, 011 = 0.026577529599
// expect: 100 = 0.156735764269, 101 = 0.022390823467, 110 = 0.062014235731, 111 = 0.008859176533
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
ry(pi/3) q;
rz(pi/6) q;
pow(0) @ h q;
h q[0];
rx(pi/2) q[1];
c = measure q;
