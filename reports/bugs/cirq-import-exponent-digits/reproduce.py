# cirq, import (import): refuses a legal spelling: QasmException: Syntax error: 'e' ...*10.0e-1)
# q[0]; ^ at line 4, column 11
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
from cirq.contrib.qasm_import import circuit_from_qasm

qasm = '''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
rx(pi*10.0e-1) q[0];
'''
circuit_from_qasm(qasm)
