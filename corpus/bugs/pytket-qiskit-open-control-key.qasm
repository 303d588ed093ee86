// pytket-qiskit 0.79.0: qiskit_to_tk raises KeyError for a QFTGate under an open control.
// tags: bug, converter, qasm3
// route: qiskit+modifiers+convert,to=pytket,by=pytket
// expect: 00 = 0.5, 10 = 0.5
OPENQASM 3.0;
include "stdgates.inc";
@qdiff qft {"width": 1}
gate fourier a { h a; }
qubit[2] q;
negctrl @ fourier q[0], q[1];
