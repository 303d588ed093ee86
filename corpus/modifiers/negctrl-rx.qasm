// negctrl @ rx(-0.7), with the control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 00 = 0.593736747506, 01 = 0.329306171992, 10 = 0.057129915566, 11 = 0.019827164937
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
negctrl @ rx(-0.7) q[1], q[0];
t q[1];
h q[1];
c = measure q;
