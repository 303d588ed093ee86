// pytket 2.18.5's PauliExpCommutingSetBox drops the phase of an identity term.
// tags: bug, pytket, qasm3
// route: pytket+modifiers
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
@qdiff evolution {"terms": [["I", 1.0]], "time": 3.141592653589793}
gate evolution a {
  gphase(-pi);
}
qubit[2] q;
bit[1] c;
h q[0];
ctrl @ evolution q[0], q[1];
h q[0];
c[0] = measure q[0];
