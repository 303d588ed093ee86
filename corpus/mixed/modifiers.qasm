// Each modifier, alone and on another, on standard gates and on a user's gate.
// tags: mixed, qasm3
// expect: 000 = 0.0980945203374, 001 = 0.027916250661, 010 = 0.263343953692, 011 = 0.0226767807887
// expect: 100 = 0.000263767664815, 101 = 0.0689151048942, 110 = 0.400332464138, 111 = 0.118457157824
OPENQASM 3.0;
include "stdgates.inc";
gate turn a, b {
  ry(0.8) a;
  cx a, b;
}
qubit[3] q;
bit[3] c;
negctrl @ ry(0.9) q[2], q[0];
ry(1.3) q[1];
ry(2.1) q[2];
negctrl @ ry(1.7) q[2], q[0];
inv @ t q[1];
ctrl @ sx q[0], q[1];
pow(3) @ rx(0.4) q[2];
turn q[1], q[2];
ctrl @ inv @ s q[2], q[0];
pow(0.5) @ x q[1];
ctrl @ gphase(0.9) q[1];
gphase(0.3);
ctrl @ negctrl @ h q[1], q[0], q[2];
inv @ ctrl @ rx(1.3) q[0], q[1];
ctrl(2) @ rz(2.1) q[2], q[1], q[0];
ctrl @ pow(0.5) @ z q[0], q[2];
inv @ inv @ sx q[2];
negctrl @ inv @ ry(1.1) q[1], q[2];
inv @ pow(0.5) @ h q[1];
h q[0];
rx(1.0) q[2];
c = measure q;
