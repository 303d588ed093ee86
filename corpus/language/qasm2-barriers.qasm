// Barriers change nothing, on qubits, on registers or inside a gate.
// tags: language, qasm2
// expect: 01 = 1
OPENQASM 2.0;
include "qelib1.inc";
gate fenced a, b { s a; barrier a, b; s a; }
qreg q[2];
creg c[2];
h q;
barrier q;
fenced q[0], q[1];
barrier q[1], q[0];
h q;
measure q -> c;
