// A gate calls another with its parameters and its qubits in another order.
// tags: language, qasm2
// expect: 01 = 3/4, 11 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
gate pair(first, second) a, b { ry(first) a; ry(second) b; }
gate crossed(big, small) a, b { pair(small/2, 2*big) b, a; }
qreg q[2];
creg c[2];
crossed(pi/2, 2*pi/3) q[0], q[1];
measure q -> c;
