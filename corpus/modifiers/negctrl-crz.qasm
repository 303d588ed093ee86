// negctrl @ crz(1.5), with the first control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 000 = 0.320082521472, 001 = 0.106694173824, 010 = 0.194135769631, 011 = 0.124960846902
// expect: 100 = 0.054917478528, 101 = 0.018305826176, 110 = 0.180864230369, 111 = 0.000039153098
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
h q[2];
negctrl @ crz(1.5) q[2], q[1], q[0];
t q[2];
h q[2];
c = measure q;
