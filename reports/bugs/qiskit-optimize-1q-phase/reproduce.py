# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from math import pi
from qiskit import QuantumCircuit
from qiskit.circuit.library import U3Gate
from qiskit.quantum_info import Statevector
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import Decompose, Optimize1qGates

circuit = QuantumCircuit(1)
circuit.append(U3Gate(pi, pi, 0.0), [0])
circuit.h(0)
state = Statevector(PassManager([Optimize1qGates()]).run(PassManager([Decompose()]).run(circuit)))
state_2 = Statevector(circuit)
overlap = np.vdot(state_2, state)
assert abs(overlap - 1) < 1, f"WRONG: the global phase has moved by {abs(np.angle(overlap)):.3g}"
