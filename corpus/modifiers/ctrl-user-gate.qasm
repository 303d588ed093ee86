// The inverse of a user's gate under control, where its gphase counts.
// tags: modifier, qasm3
// expect: 00 = 0.795171429834, 01 = 0.131600140294, 10 = 0.051421175879, 11 = 0.021807253994
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
gate twist(a) b { rx(a) b; s b; gphase(a/2); }
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
ctrl @ inv @ twist(0.8) q[1], q[0];
t q[1];
h q[1];
c = measure q;
