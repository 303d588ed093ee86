// U carries a phase of theta/2, which shows under control. Some SDKs leave it out.
// tags: language, modifier, convention, qasm3
// expect: 00 = 0.249598787163, 01 = 0.369803033905, 10 = 0.222035044044, 11 = 0.158563134887
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
ctrl @ U(1.2, 0.3, -0.7) q[1], q[0];
t q[1];
h q[1];
c = measure q;
