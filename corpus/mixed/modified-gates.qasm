// More gates under a control, an inverse or a power, beside plain ones.
// tags: mixed, qasm3
// expect: 000 = 0.270977067737, 001 = 0.00482941056538, 010 = 0.222594207592, 011 = 0.12008145408
// expect: 100 = 0.0142678723076, 101 = 0.0200524363641, 110 = 0.153499090086, 111 = 0.193698461268
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
negctrl @ ry(0.9) q[2], q[0];
ry(1.3) q[1];
ry(2.1) q[2];
ctrl @ y q[0], q[1];
ctrl @ tdg q[1], q[2];
inv @ u3(0.6, 1.7, 2.3) q[0];
ctrl @ U(1.2, 0.5, -0.9) q[2], q[0];
pow(2) @ sdg q[1];
inv @ crx(1.1) q[1], q[0];
ctrl @ p(0.7) q[0], q[2];
barrier q;
id q[1];
s q[0];
x q[1];
ctrl @ crz(2.2) q[0], q[2], q[1];
inv @ cry(-1.7) q[2], q[1];
swap q[0], q[2];
cu(0.9, 1.4, -0.6, 0.8) q[1], q[0];
rz(0.8) q[2];
ccx q[0], q[1], q[2];
cz q[0], q[2];
t q[1];
cx q[2], q[1];
h q[0];
rx(1.0) q[2];
h q[1];
c = measure q;
