# cirq, import (import): QasmException: cu takes 3 parameter(s), got: 4, at line 4
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
from cirq.contrib.qasm_import import circuit_from_qasm

qasm = '''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
cu(0, 0, 0, 0) q[0], q[1];
'''
circuit_from_qasm(qasm)
