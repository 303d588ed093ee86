# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3
from qiskit import ClassicalRegister

circuit = qasm3.loads('''\
OPENQASM 3.0;
qubit[1] q0;
let r0 = q0[0:0];
''')
circuit.add_register(ClassicalRegister(1, 'final'))
circuit.measure(0, 0)
exported = qasm3.dumps(circuit, allow_aliasing=True)
try:
    qasm3.loads(exported)
except Exception as error:
    raise SystemExit(f"WRONG: this is no valid OpenQASM: {error}\n{exported}")
