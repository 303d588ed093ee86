# Fails on cirq-core 1.8.0; passes once mended.
from cirq.contrib.qasm_import import circuit_from_qasm

circuit_from_qasm('''\
// Cirq 1.7.0\'s importer takes a block comment for a syntax error.
// tags: bug, cirq, qasm3
// expect: 1 = 1
// route: cirq+import
OPENQASM 3.0;
/* a flip */
''')
