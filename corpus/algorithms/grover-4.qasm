// Grover's search for 1011, in three rounds.
// tags: algorithm, grover, qasm3
// expect: 0000 = 169/65536, 0001 = 169/65536, 0010 = 169/65536, 0011 = 169/65536
// expect: 0100 = 169/65536, 0101 = 169/65536, 0110 = 169/65536, 0111 = 169/65536
// expect: 1000 = 169/65536, 1001 = 169/65536, 1010 = 169/65536, 1011 = 63001/65536
// expect: 1100 = 169/65536, 1101 = 169/65536, 1110 = 169/65536, 1111 = 169/65536
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
bit[4] c;
h q;
for int i in [1:3] {
  // Mark.
  x q[2];
  ctrl(3) @ z q[0], q[1], q[2], q[3];
  x q[2];
  // Reflect about the mean.
  h q;
  x q;
  ctrl(3) @ z q[0], q[1], q[2], q[3];
  x q;
  h q;
}
c = measure q;
