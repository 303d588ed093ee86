# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.quantum_info import Clifford
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import TemplateOptimization

prepared = QuantumCircuit(1, 1)
prepared.append(Clifford.from_dict({'stabilizer': ['+Z'], 'destabilizer': ['+X']}), [0])
prepared.h([0, 0])
value = QuantumCircuit(1)
value.h([0, 0])
circuit = QuantumCircuit(1)
circuit.h([0, 0])
PassManager([TemplateOptimization(template_list=[value, circuit])]).run(prepared)
