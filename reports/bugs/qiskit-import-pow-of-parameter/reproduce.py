# qiskit, import (import): TypeError: Parameter expression with unbound parameters {Standalone {
# name: "p0", uuid: ... }} is not numeric.
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm3 as qasm3

source = '''\
OPENQASM 3.0;
include "stdgates.inc";
gate g0(p0) a0, a1 {
  pow(0) @ crx(p0) a0, a1;
}
'''
qasm3.loads(source)
