# cirq, import (import): refuses a legal spelling: QasmException: Syntax error: '/' .../* a flip
# */ ^ at line 6, column 1
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
from cirq.contrib.qasm_import import circuit_from_qasm

qasm = '''\
// Cirq 1.7.0\'s importer takes a block comment for a syntax error.
// tags: bug, cirq, qasm3
// expect: 1 = 1
// route: cirq+import
OPENQASM 3.0;
/* a flip */
'''
circuit_from_qasm(qasm)
