// Gates on several qubits come twice in a row, and then with their qubits exchanged.
// tags: mixed, qasm2
// expect: 000 = 0.160310494238, 001 = 0.152736289261, 010 = 0.175830696055, 011 = 0.102633222893
// expect: 100 = 0.0406273231504, 101 = 0.144836415455, 110 = 0.0568171223156, 111 = 0.166208436633
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(0.9) q[0];
ry(1.3) q[1];
ry(2.1) q[2];
cx q[0], q[1];
cx q[0], q[1];
rx(0.7) q[1];
x q[1];
cx q[1], q[2];
cx q[2], q[1];
cz q[0], q[1];
cz q[1], q[0];
cry(0.9) q[0], q[2];
cry(0.6) q[0], q[2];
cry(1.2) q[2], q[0];
swap q[0], q[1];
swap q[0], q[1];
crz(1.1) q[1], q[2];
crz(0.8) q[2], q[1];
ccx q[0], q[1], q[2];
ccx q[0], q[1], q[2];
ccx q[0], q[2], q[1];
cy q[0], q[1];
cy q[1], q[0];
cp(0.7) q[0], q[2];
cp(1.1) q[0], q[2];
rxx(0.5) q[0], q[1];
rxx(0.4) q[0], q[1];
h q[0];
rx(1.0) q[2];
swap q[1], q[2];
measure q -> c;
