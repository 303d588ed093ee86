OPENQASM 2.0;
include "qelib1.inc";
gate g1 q0, q1, q2 {
  h q2;
}
gate g1_1 q0, q1, q2 {
}
qreg q[3];
g1 q[1], q[2], q[0];
g1_1 q[1], q[2], q[0];
