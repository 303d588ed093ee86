# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3
from qiskit import QuantumCircuit
from qiskit.circuit.library import UCRZGate

circuit = QuantumCircuit(1, 1)
circuit.append(UCRZGate([0.0]), [0])
circuit.measure(0, 0)
exported = qasm3.dumps_experimental(circuit)
try:
    qasm3.loads(exported)
except Exception as error:
    raise SystemExit(f"WRONG: this is no valid OpenQASM: {error}\n{exported}")
