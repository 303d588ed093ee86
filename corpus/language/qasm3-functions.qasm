// Built-in functions and **. The angles are pi/3, pi, pi and 0.
// tags: language, qasm3
// expect: 0110 = 3/4, 0111 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
bit[4] c;
ry(arccos(0.5)) q[0];
ry(2*arctan(1.0) + arcsin(1.0)) q[1];
ry(sqrt(exp(log(pi))**2)) q[2];
ry(floor(1.7) - ceiling(0.2)) q[3];
c = measure q;
