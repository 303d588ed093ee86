# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm2 as qasm2
from qiskit import QuantumCircuit
from qiskit.circuit.library import HGate

circuit = QuantumCircuit(2)
circuit.append(HGate().power(2).control(1, annotated=False), [0, 1])
qasm2.dumps(circuit)
