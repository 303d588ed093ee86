// t on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.421530032209, 001 = 0.267163581693, 010 = 0.037523918307, 011 = 0.023782467791
// expect: 100 = 0.140510010736, 101 = 0.089054527231, 110 = 0.012507972769, 111 = 0.007927489264
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
t q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
