// pytket 2.18.5's DefaultMappingPass aborts on this circuit with a barrier.
// tags: bug, pytket, wide, qasm2
// route: pytket+RebaseTket+DefaultMappingPass
// expect: 0000000000 = 0.5, 0000001000 = 0.5
OPENQASM 2.0;
include "qelib1.inc";
qreg q[10];
creg c[10];
h q[3];
barrier q[4], q[8];
ccx q[5], q[6], q[8];
ccx q[7], q[8], q[9];
cu1(0.5) q[5], q[0];
cu1(0.5) q[5], q[1];
cu1(0.5) q[5], q[2];
cu1(0.5) q[5], q[3];
cu1(0.5) q[5], q[4];
measure q -> c;
