// Modified gates in both branches of a condition, and a reset.
// tags: mixed, dynamic, qasm3
// expect: 000 = 0.377674860242, 001 = 0.11170147947, 010 = 0.377674860242, 011 = 0.0645534833709
// expect: 100 = 0.027727631826, 101 = 0.00820075102481, 110 = 0.027727631826, 111 = 0.00473930199869
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
ry(0.9) q[0];
ry(1.3) q[1];
ry(2.1) q[2];
c[0] = measure q[0];
if (c[0]) { ctrl @ rx(1.4) q[1], q[2]; } else { inv @ sx q[1]; }
reset q[0];
cx q[1], q[0];
h q[2];
c[1] = measure q[0];
c[2] = measure q[2];
