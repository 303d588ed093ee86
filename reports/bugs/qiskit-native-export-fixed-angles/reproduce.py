# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3
from math import pi
from qiskit import QuantumCircuit
from qiskit.quantum_info import Statevector

circuit = QuantumCircuit(2)
circuit.rxx(0.0, 0, 1)
circuit.rxx(pi, 0, 1)
exported = qasm3.dumps_experimental(circuit)
state = Statevector(qasm3.loads(exported))
expected = Statevector(circuit)
assert abs(state.inner(expected)) > 0.75, f"WRONG: the state is {state}"
