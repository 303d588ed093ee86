# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.circuit as qc
from qiskit import QuantumCircuit
from qiskit.circuit.library import HGate
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import HoareOptimizer

circuit = QuantumCircuit(1)
circuit.h(0)
circuit.append(qc.AnnotatedOperation(HGate(), [qc.InverseModifier()]), [0])
PassManager([HoareOptimizer()]).run(circuit)
