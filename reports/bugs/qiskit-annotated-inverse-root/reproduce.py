# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
import qiskit.circuit as qc
from qiskit import QuantumCircuit
from qiskit.circuit.library import HGate
from qiskit.quantum_info import Statevector
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import OptimizeAnnotated

circuit = QuantumCircuit(1)
circuit.append(qc.AnnotatedOperation(HGate(), [qc.PowerModifier(0.5), qc.InverseModifier()]), [0])
compiled = PassManager([OptimizeAnnotated(basis_gates=['h', 'measure'])]).run(circuit)
state = Statevector(compiled).data
expected = Statevector(circuit)
assert abs(np.vdot(expected, state)) > 0.927, f"WRONG: the state is {state}"
