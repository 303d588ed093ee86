// Shor's nine-qubit code undoes an arbitrary error on one qubit.
// tags: algorithm, error-correction, wide, qasm2
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
gate spread a, b, d { cx a, b; cx a, d; }
gate vote a, b, d { spread a, b, d; ccx b, d, a; }
qreg q[9];
creg c[1];
ry(pi/5) q[0];
spread q[0], q[3], q[6];
h q[0];
spread q[0], q[1], q[2];
h q[3];
spread q[3], q[4], q[5];
h q[6];
spread q[6], q[7], q[8];
u3(1.1, 0.4, 2.3) q[0]; // the error
vote q[0], q[1], q[2];
h q[0];
vote q[3], q[4], q[5];
h q[3];
vote q[6], q[7], q[8];
h q[6];
vote q[0], q[3], q[6];
ry(-pi/5) q[0];
measure q[0] -> c[0];
