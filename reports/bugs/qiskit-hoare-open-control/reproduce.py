# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import HGate
from qiskit.quantum_info import Statevector
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import HoareOptimizer

circuit = QuantumCircuit(2)
circuit.append(HGate().control(1, ctrl_state='0', annotated=False), [0, 1])
state = Statevector(PassManager([HoareOptimizer()]).run(circuit))
expected = Statevector(circuit)
assert abs(state.inner(expected)) > 0.927, f"WRONG: the state is {state}"
