OPENQASM 3.0;
include "stdgates.inc";
@qdiff select {"controls": 4, "targets": 1, "cases": [["x", [0], []], ["x", [0], []]], "work": 3}
gate select q0, q1, q2, q3, q4, q5, q6, q7 {
  negctrl(4) @ x q0, q1, q2, q3, q4;
  negctrl(3) @ ctrl @ x q0, q1, q2, q3, q4;
}
qubit[8] q;
select q[4], q[5], q[0], q[1], q[7], q[6], q[2], q[3];
