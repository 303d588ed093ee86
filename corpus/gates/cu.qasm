// cu on a tilted target, with its control in an interferometer that shows phases.
// tags: gate, qasm3
// expect: 00 = 0.097092015111, 01 = 0.376462239591, 10 = 0.317840211364, 11 = 0.208605533934
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
cu(2.2, 0.6, -1.2, 0.5) q[1], q[0];
t q[1];
h q[1];
c = measure q;
