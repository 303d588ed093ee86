OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[1] c;
c = measure q;
if (c == 1) {
}
if (c == 0) {
}
