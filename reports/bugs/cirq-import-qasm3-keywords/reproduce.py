# cirq, import (import): refuses a legal spelling: QasmException: Syntax error: 'input' ...qreg
# input[1]; ^ at line 2, column 6
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
from cirq.contrib.qasm_import import circuit_from_qasm

qasm = '''\
OPENQASM 2.0;
qreg input[1];
'''
circuit_from_qasm(qasm)
