# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
import qiskit.circuit as qc
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister
from qiskit.circuit.library import HGate
from qiskit.quantum_info import Statevector
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import OptimizeAnnotated

circuit = QuantumCircuit(1)
circuit.append(HGate().power(0.5).inverse(), [0])
circuit_2 = QuantumCircuit(QuantumRegister(1, 'q'), ClassicalRegister(1, 'c'))
circuit_2.append(qc.AnnotatedOperation(HGate(), [qc.PowerModifier(0.5), qc.InverseModifier()]), [0])
gates = PassManager([OptimizeAnnotated()]).run(circuit_2).remove_final_measurements(inplace=False)
state = Statevector(gates).data
expected = Statevector(circuit)
assert abs(np.vdot(expected, state)) > 0.927, f"WRONG: the state is {state}"
