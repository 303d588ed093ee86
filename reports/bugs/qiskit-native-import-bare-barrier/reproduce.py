# qiskit, import (import): PanicException: called `Option::unwrap()` on a `None` value
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm3 as qasm3

source = '''\
OPENQASM 3.0;
barrier;
'''
qasm3.loads_experimental(source)
