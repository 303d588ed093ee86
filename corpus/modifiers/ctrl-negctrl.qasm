// ctrl @ negctrl @ y, with the first control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 000 = 0.229564537967, 001 = 0.096982016495, 010 = 0.320082521472, 011 = 0.106694173824
// expect: 100 = 0.020435462033, 101 = 0.153017983505, 110 = 0.054917478528, 111 = 0.018305826176
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
h q[2];
ctrl @ negctrl @ y q[2], q[1], q[0];
t q[2];
h q[2];
c = measure q;
