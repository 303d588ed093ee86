// c3sqrtx on a tilted target, with its first control in an interferometer that shows phases.
// tags: gate, qasm2
// expect: 0000 = 0.160041260736, 0001 = 0.053347086912, 0010 = 0.160041260736
// expect: 0011 = 0.053347086912, 0100 = 0.160041260736, 0101 = 0.053347086912
// expect: 0110 = 0.124802277302, 0111 = 0.066488983434, 1000 = 0.027458739264
// expect: 1001 = 0.009152913088, 1010 = 0.027458739264, 1011 = 0.009152913088
// expect: 1100 = 0.027458739264, 1101 = 0.009152913088, 1110 = 0.058511016566
// expect: 1111 = 0.000197722698
OPENQASM 2.0;
include "qelib1.inc";
qreg q[4];
creg c[4];
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
h q[2];
h q[3];
c3sqrtx q[3], q[2], q[1], q[0];
t q[3];
h q[3];
measure q -> c;
