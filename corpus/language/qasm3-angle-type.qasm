// An angle wraps around at a full turn: 3*pi/2 and pi make pi/2.
// tags: language, qasm3
// expect: 01 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
angle[8] turn = 3*pi/2;
angle[8] half = pi;
turn += half;
ry(turn) q[0];
ry(pi/2) q[0];
c = measure q;
