// delay, box and barrier change no probability.
// tags: language, qasm3
// expect: 01 = 3/4, 11 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
x q[0];
delay[100ns] q[0];
box { ry(pi/3) q[1]; }
barrier;
c = measure q;
