# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.quantum_info import Statevector
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import HoareOptimizer

QuantumCircuit(3, name='g0').h(2)
body = QuantumCircuit(3, 1, name='sub_g0')
body.h(2)
body_2 = QuantumCircuit(3, 1, name='sub_g1')
circuit = QuantumCircuit(3, 3)
circuit.append(body.to_instruction(), [1, 2, 0], [0])
circuit.append(body_2.to_instruction(), [1, 2, 0], [0])
state = Statevector(PassManager([HoareOptimizer()]).run(circuit))
expected = [0.70711, 0.70711, 0, 0, 0, 0, 0, 0]
assert abs(state.inner(expected)) > 0.927, f"WRONG: the state is {state}"
