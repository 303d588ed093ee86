// PennyLane 0.45.1's rule for a SemiAdder onto one wire queues a CNOT that it does not declare.
// tags: bug, pennylane, qasm3
// expect: 00 = 1
// route: pennylane
OPENQASM 3.0;
include "stdgates.inc";
@qdiff adder {"a": 1, "b": 1, "work": 0}
gate adder q0, q1 {
  cx q0, q1;
}
qubit[2] q;
adder q[0], q[1];
