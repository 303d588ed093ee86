# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.transpiler.passes as passes
from qiskit import QuantumCircuit, transpile
from qiskit.circuit.library import IntegerComparatorGate

circuit = QuantumCircuit(2)
circuit.append(IntegerComparatorGate(1, 0, True), [1, 0])
config = passes.HLSConfig(IntComp=['twos', 'default'])
transpile(circuit, hls_config=config, basis_gates=['u', 'cx'], optimization_level=0)
