# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from math import pi
from qiskit import QuantumCircuit, transpile
from qiskit.circuit.library import PauliProductRotationGate
from qiskit.quantum_info import Pauli, Statevector

circuit = QuantumCircuit(1)
circuit.append(PauliProductRotationGate(Pauli('I'), pi), [0])
compiled = transpile(circuit, optimization_level=1, basis_gates=['rz', 'sx', 'x', 'cx'], seed_transpiler=1)
state = Statevector(compiled).data
state_2 = Statevector(circuit).data
overlap = np.vdot(state_2, state)
assert abs(overlap - 1) < 0.71, f"WRONG: the global phase has moved by {abs(np.angle(overlap)):.3g}"
