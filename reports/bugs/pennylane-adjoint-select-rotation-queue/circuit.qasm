OPENQASM 3.0;
include "stdgates.inc";
@qdiff adder {"a": 1, "b": 1, "work": 0}
gate adder q0, q1 {
  ctrl @ x q0, q1;
}
qubit[2] q;
inv @ adder q[0], q[1];
