// gphase does nothing alone, and is a phase on the control under ctrl.
// tags: gate, modifier, qasm3
// expect: 00 = 0.444126708065, 01 = 0.148042236022, 10 = 0.305873291935, 11 = 0.101957763978
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
gphase(1.1);
ctrl @ gphase(0.6) q[1];
t q[1];
h q[1];
c = measure q;
