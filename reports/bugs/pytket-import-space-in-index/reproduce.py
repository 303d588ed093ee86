# Fails on pytket 2.18.5; passes once mended.
from pytket.qasm import circuit_from_qasm_str

circuit_from_qasm_str('''\
OPENQASM 2.0;
qreg q [0];
''')
