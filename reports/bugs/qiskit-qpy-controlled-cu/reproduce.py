# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qpy as qpy
from io import BytesIO
from qiskit import QuantumCircuit
from qiskit.circuit.library import CUGate

circuit = QuantumCircuit(3)
circuit.append(CUGate(0.0, 0.0, 0.0, 0.0).control(1, annotated=False), [0, 1, 2])
file = BytesIO()
qpy.dump(circuit, file)
file.seek(0)
qpy.load(file)
