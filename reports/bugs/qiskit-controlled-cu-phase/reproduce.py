# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from math import pi
from qiskit import QuantumCircuit
from qiskit.circuit.library import CUGate
from qiskit.quantum_info import Statevector

circuit = QuantumCircuit(3)
circuit.h([0, 1])
circuit.append(CUGate(0.0, 0.0, 0.0, pi).control(1, annotated=False).inverse(), [0, 1, 2])
state = Statevector(circuit)
expected = [0.5, 0.5, 0.5, -0.5, 0, 0, 0, 0]
assert abs(state.inner(expected)) > 0.88, f"WRONG: the state is {state}"
