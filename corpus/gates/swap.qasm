// swap carries a population one way and a phase the other, past an idle qubit.
// tags: gate, qasm2
// expect: 000 = 3/16, 001 = 9/16, 100 = 1/16, 101 = 3/16
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
h q[0];
rz(pi/6) q[0];
ry(2*pi/3) q[2];
swap q[0], q[2];
rx(pi/2) q[2];
measure q -> c;
