// Every gate on three qubits or more, with its qubits out of order.
// tags: mixed, qasm2
// expect: 000 = 0.0467606067966, 001 = 0.0724989317267, 010 = 0.0598032739022, 011 = 0.223739842536
// expect: 100 = 0.051962892115, 101 = 0.345541162334, 110 = 0.0892942434466, 111 = 0.110399047142
OPENQASM 2.0;
include "qelib1.inc";
qreg q[5];
creg c[3];
ry(1.9) q[0];
ry(1.7) q[1];
ry(2.3) q[2];
ry(2.0) q[3];
ry(2.2) q[4];
ccx q[3], q[0], q[1];
rz(0.9) q[1];
c3sqrtx q[4], q[2], q[3], q[0];
rccx q[2], q[0], q[1];
rx(0.7) q[1];
c4x q[4], q[1], q[3], q[2], q[0];
cswap q[4], q[0], q[2];
rc3x q[3], q[0], q[4], q[1];
ry(0.8) q[1];
c3x q[4], q[1], q[3], q[2];
rx(0.5) q[0];
measure q[0] -> c[0];
measure q[1] -> c[1];
measure q[2] -> c[2];
