// Qiskit 2.5.0 takes qubits that only the if branch resets for clean ancillas in the else.
// tags: bug, qiskit, dynamic, modifier, qasm3
// route: qiskit+modifiers+transpile,level=1
// expect: 111111 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[6] q;
bit[6] c;
x q[0];
x q[1];
x q[2];
x q[4];
x q[5];
if (c[0]) { reset q[4];
reset q[5];
} else { ctrl(3) @ x q[0], q[1], q[2], q[3];
}
c = measure q;
