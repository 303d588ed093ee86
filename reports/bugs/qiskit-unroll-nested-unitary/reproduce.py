# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import HamiltonianGate
from qiskit.quantum_info import SparsePauliOp
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import Unroll3qOrMore

circuit = QuantumCircuit(3)
circuit.append(HamiltonianGate(SparsePauliOp(['IZI', 'IXI'], [1.0, 1.0]).to_matrix(), 0.0), [1, 0, 2])
PassManager([Unroll3qOrMore()]).run(circuit)
