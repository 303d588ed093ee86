OPENQASM 3.0;
include "stdgates.inc";
@qdiff select {"controls": 3, "targets": 1, "cases": [["z", [0], []], ["x", [0], []], ["x", [0], []], ["ry", [0], [0.0]]], "work": 0}
gate select q0, q1, q2, q3 {
  negctrl(3) @ z q0, q1, q2, q3;
  negctrl(2) @ ctrl @ x q0, q1, q2, q3;
  negctrl @ ctrl @ negctrl @ x q0, q1, q2, q3;
  negctrl @ ctrl(2) @ ry(0) q0, q1, q2, q3;
}
qubit[6] q;
h q[2];
select q[1], q[2], q[0], q[4];
t q[1];
// qdiff: observable 1
