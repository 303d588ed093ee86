# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pyzx 0.10.9; passes once mended.
import pyzx as zx
from qiskit import QuantumCircuit, qasm2

circuit = QuantumCircuit(1)
circuit.rx(1e-07, 0)
zx.Circuit.from_qasm(qasm2.dumps(circuit))
