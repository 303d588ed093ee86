OPENQASM 3.0;
include "stdgates.inc";
gate turn(theta, phi) a, b { rx(theta) a; }
qubit[2] q;
turn(1, 0) q[0], q[1];
