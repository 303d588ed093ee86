# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import GlobalPhaseGate
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import SubstitutePi4Rotations

circuit = QuantumCircuit(1)
circuit.rx(0.0, 0)
circuit.append(GlobalPhaseGate(0.0).inverse(), [])
PassManager([SubstitutePi4Rotations()]).run(circuit)
