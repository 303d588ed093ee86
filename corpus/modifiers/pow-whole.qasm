// pow(3) @ t on three copies of a tilted state, read along X, Y and Z.
// tags: modifier, qasm3
// expect: 000 = 0.037523918307, 001 = 0.421530032209, 010 = 0.023782467791, 011 = 0.267163581693
// expect: 100 = 0.012507972769, 101 = 0.140510010736, 110 = 0.007927489264, 111 = 0.089054527231
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
ry(pi/3) q;
rz(pi/6) q;
pow(3) @ t q;
h q[0];
rx(pi/2) q[1];
c = measure q;
