// tdg on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.267163581693, 001 = 0.023782467791, 010 = 0.421530032209, 011 = 0.037523918307
// expect: 100 = 0.089054527231, 101 = 0.007927489264, 110 = 0.140510010736, 111 = 0.012507972769
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
tdg q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
