// Subroutines take a register and a number, and return a number.
// tags: language, qasm3
// expect: 001 = 3/4, 111 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
def third(float[64] whole) -> float[64] { return whole/3; }
def entangle(float[64] turn, qubit[2] pair) {
  ry(turn) pair[0];
  cx pair[0], pair[1];
}
qubit[3] q;
bit[3] c;
x q[0];
entangle(third(pi), q[1:2]);
c = measure q;
