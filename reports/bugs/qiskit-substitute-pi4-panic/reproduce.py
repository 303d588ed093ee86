# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit.circuit.library import GlobalPhaseGate
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import SubstitutePi4Rotations

creg = ClassicalRegister(1, 'c')
circuit = QuantumCircuit(QuantumRegister(1, 'q'), creg)
circuit.rx(0.0, 0)
circuit.append(GlobalPhaseGate(0.0).inverse(), [])
circuit.measure(0, 0)
passes = [SubstitutePi4Rotations()]
PassManager(passes).run(circuit)
