// A name declared in a block hides the outer one, until the block ends.
// tags: language, qasm3
// expect: 011 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
int place = 0;
if (true) {
  int place = 1;
  x q[place];
}
x q[place];
c = measure q;
