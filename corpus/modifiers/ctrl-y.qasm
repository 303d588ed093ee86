// ctrl @ y, with the control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 00 = 0.459129075934, 01 = 0.193964032989, 10 = 0.040870924066, 11 = 0.306035967011
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
ctrl @ y q[1], q[0];
t q[1];
h q[1];
c = measure q;
