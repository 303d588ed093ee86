# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
import qiskit.transpiler.passes as passes
from qiskit import QuantumCircuit, transpile
from qiskit.circuit.library import ModularAdderGate
from qiskit.quantum_info import Statevector

circuit = QuantumCircuit(6)
circuit.h(3)
circuit.append(ModularAdderGate(2), [0, 3, 4, 2])
config = passes.HLSConfig(ModularAdder=['ripple_v95', 'default'])
compiled = transpile(circuit, hls_config=config, basis_gates=['u', 'cx'], optimization_level=0)
state = Statevector(compiled)
expected = [0.7071, 0.7071]
assert abs(np.vdot(expected, np.ravel(state)[[0, 12]])) > 0.88, f"WRONG: those amplitudes are {np.ravel(state)[[0, 12]]}"
