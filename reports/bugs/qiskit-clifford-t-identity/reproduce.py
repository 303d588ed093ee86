# qiskit, compile (transpile): TranspilerError: 'Unable to translate the operations in the
# circuit: {("id", 1), ("measure", 1)} to the backend\'s (or manually specified) target basis:
# {"y", "x", "s", "z", "delay", "measure", "h", "switch_case", "reset", "t", "sdg", [...]
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit import transpile

creg = ClassicalRegister(1, 'c')
circuit = QuantumCircuit(QuantumRegister(1, 'q'), creg)
circuit.id(0)
circuit.measure(0, 0)
transpile(circuit, optimization_level=0, basis_gates=['h', 's', 'sdg', 't', 'tdg', 'x', 'y', 'z', 'cx'], seed_transpiler=1)
