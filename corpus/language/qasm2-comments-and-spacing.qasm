// Comments that look like code, and statements that share or span lines.
// tags: language, qasm2
// expect: 011 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q [ 3 ] ; creg c[3];x q[0];
// x q[2];
cx q[0], // the control; }
	q[1]
;
measure q->c;
