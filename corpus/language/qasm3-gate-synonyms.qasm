// CX, phase and cphase are cx, p and cp. The two phases on q[2] add up to pi.
// tags: language, qasm3
// expect: 0111 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
bit[4] c;
U(pi, 0, pi) q[0];
CX q[0], q[1];
h q[2];
phase(pi/3) q[2];
cphase(2*pi/3) q[1], q[2];
h q[2];
c = measure q;
