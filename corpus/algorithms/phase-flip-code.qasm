// The phase-flip code mends an error on q[0] with a Toffoli. The other two hold the syndrome.
// tags: algorithm, error-correction, qasm2
// expect: 000 = 3/4, 110 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/5) q[0];
cx q[0], q[1];
cx q[0], q[2];
h q;
rz(pi/3) q[0]; // the error
h q;
cx q[0], q[1];
cx q[0], q[2];
ccx q[1], q[2], q[0];
ry(-pi/5) q[0];
measure q -> c;
