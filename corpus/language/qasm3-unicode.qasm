// Greek names, and the built-in constants in both spellings.
// tags: language, qasm3
// expect: 011 = 3/4, 111 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
gate turn(θ) α { ry(θ) α; }
qubit[3] q;
bit[3] c;
turn(τ/2) q[0];
turn(tau - π) q[1];
turn(π/3*ℇ/euler) q[2];
c = measure q;
