// ctrl @ sx, with the control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 00 = 0.499209109209, 01 = 0.265955933736, 10 = 0.234044066264, 11 = 0.000790890791
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
ctrl @ sx q[1], q[0];
t q[1];
h q[1];
c = measure q;
