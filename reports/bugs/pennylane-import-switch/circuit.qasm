OPENQASM 3.0;
include "stdgates.inc";
qubit q0;
switch (2) {
  case 1 {
  }
  case 2 {
    x q0;
  }
}
