// A state is teleported twice. Read along X, it gives 0 three times in four.
// tags: algorithm, teleportation, dynamic, qasm3
// expect: 0 00 = 3/16, 0 01 = 3/16, 0 10 = 3/16, 0 11 = 3/16, 1 00 = 1/16, 1 01 = 1/16
// expect: 1 10 = 1/16, 1 11 = 1/16
OPENQASM 3.0;
include "stdgates.inc";
qubit[5] q;
bit[2] message;
bit result;
ry(pi/6) q[0];
for int i in {0, 2} {
  h q[i + 1];
  cx q[i + 1], q[i + 2];
  cx q[i], q[i + 1];
  h q[i];
  message[0] = measure q[i];
  message[1] = measure q[i + 1];
  if (message[1]) { x q[i + 2]; }
  if (message[0]) { z q[i + 2]; }
}
h q[4];
result = measure q[4];
