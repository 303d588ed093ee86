# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import MCXVChain
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import Decompose

circuit = QuantumCircuit(5)
circuit.append(MCXVChain(3, dirty_ancillas=True), range(5))
PassManager([Decompose()]).run(circuit)
