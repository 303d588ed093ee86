// rccx on a tilted target, with its first control in an interferometer that shows phases.
// tags: gate, qasm2
// expect: 000 = 0.320082521472, 001 = 0.018305826176, 010 = 0.229564537967, 011 = 0.096982016495
// expect: 100 = 0.054917478528, 101 = 0.106694173824, 110 = 0.020435462033, 111 = 0.153017983505
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
h q[2];
rccx q[2], q[1], q[0];
t q[2];
h q[2];
measure q -> c;
