# cirq, import (import): TypeError: loop of ufunc does not support argument 0 of type Symbol
# which has no callable cos method
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
from cirq.contrib.qasm_import import circuit_from_qasm

qasm = '''\
OPENQASM 2.0;
include "qelib1.inc";
gate g0(p0) a0 {
  ry(pi*cos(p0)) a0;
}
'''
circuit_from_qasm(qasm)
