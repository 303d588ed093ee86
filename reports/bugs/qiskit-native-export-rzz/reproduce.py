# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3
from qiskit import QuantumCircuit

circuit = QuantumCircuit(2, 2)
circuit.rzz(0.0, 0, 1)
circuit.measure([0, 1], [0, 1])
exported = qasm3.dumps_experimental(circuit)
try:
    qasm3.loads(exported)
except Exception as error:
    raise SystemExit(f"WRONG: this is no valid OpenQASM: {error}\n{exported}")
