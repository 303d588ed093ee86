# cirq, import (import): refuses a legal spelling: QasmException: Illegal character ' ' at line
# 2
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
from cirq.contrib.qasm_import import circuit_from_qasm

qasm = '''\
OPENQASM 3.0;
qubit[1] \u03b8;
'''
circuit_from_qasm(qasm)
