# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3

qasm3.loads_experimental('''\
OPENQASM 3.0;
barrier;
''')
