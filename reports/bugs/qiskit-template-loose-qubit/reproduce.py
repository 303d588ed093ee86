# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3
from qiskit import QuantumCircuit
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import TemplateOptimization

circuit = qasm3.loads('''\
OPENQASM 3.0;
include "stdgates.inc";
rz(0) $0;
''')
value = QuantumCircuit(1)
value.s([0, 0])
value.z(0)
prepared = circuit.compose(value)
value_2 = QuantumCircuit(1)
value_2.s([0, 0])
value_2.z(0)
PassManager([TemplateOptimization(template_list=[value_2])]).run(prepared)
