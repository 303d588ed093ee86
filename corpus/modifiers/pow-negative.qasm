// pow(-2) @ ry(0.4) on three copies of a tilted state, read along X, Y and Z.
// tags: modifier, qasm3
// expect: 000 = 0.393264535361, 001 = 0.282533658743, 010 = 0.155599455644, 011 = 0.111787561676
// expect: 100 = 0.023689134605, 101 = 0.017019022237, 110 = 0.009372867670, 111 = 0.006733764064
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
ry(pi/3) q;
rz(pi/6) q;
pow(-2) @ ry(0.4) q;
h q[0];
rx(pi/2) q[1];
c = measure q;
