// One layer of QAOA for the largest cut of a path of three nodes with weights 1 and 2.
// tags: algorithm, qaoa, qasm2
// expect: 000 = 0.017367031578, 001 = 0.072079355663, 010 = 0.254898767687, 011 = 0.155654845072
// expect: 100 = 0.155654845072, 101 = 0.254898767687, 110 = 0.072079355663, 111 = 0.017367031578
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
h q;
rzz(-0.4) q[0], q[1];
rzz(-0.8) q[1], q[2];
rx(0.6) q;
measure q -> c;
