// Every gate on two qubits, from a higher qubit to a lower one that is not its neighbour.
// tags: mixed, qasm2
// expect: 000 = 0.143733862616, 001 = 0.207462371277, 010 = 0.0319122255207, 011 = 0.104900016111
// expect: 100 = 0.0874402821325, 101 = 0.0463333863135, 110 = 0.0736033154183, 111 = 0.304614540611
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(0.9) q[0];
ry(1.3) q[1];
ry(2.1) q[2];
cy q[2], q[0];
crx(1.1) q[2], q[0];
cx q[0], q[1];
cp(0.8) q[2], q[0];
h q[2];
ch q[2], q[0];
rzz(1.3) q[2], q[0];
cry(-1.7) q[2], q[0];
swap q[2], q[0];
cu3(1.2, 0.5, -0.9) q[2], q[0];
cz q[2], q[0];
cx q[1], q[2];
csx q[2], q[0];
crz(2.2) q[2], q[0];
rxx(0.7) q[2], q[0];
cu1(-1.9) q[2], q[0];
cu(0.9, 1.4, -0.6, 0.8) q[2], q[0];
cx q[2], q[0];
rx(1.0) q[2];
ry(0.6) q[1];
measure q -> c;
