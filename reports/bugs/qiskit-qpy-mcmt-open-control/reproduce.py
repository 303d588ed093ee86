# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qpy as qpy
from io import BytesIO
from qiskit import QuantumCircuit
from qiskit.circuit.library import MCMTGate, XGate

circuit = QuantumCircuit(3)
circuit.append(MCMTGate(XGate(), 1, 2, ctrl_state=0), [2, 1, 0])
qpy.dump(circuit, BytesIO())
