# qiskit, import (import): QASM3ImporterError: 'internal error: unknown gate SymbolId(6)'
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm3 as qasm3

source = '''\
OPENQASM 3.0;
qubit[1] q0;
U(0, 0, 0) q0[0];
'''
qasm3.loads_experimental(source)
