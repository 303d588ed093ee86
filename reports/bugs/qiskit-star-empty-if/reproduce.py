# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import StarPreRouting, Unroll3qOrMore

circuit = QuantumCircuit(1, 1)
circuit.measure(0, 0)
with circuit.if_test((circuit.cregs[0], 1)):
    pass
with circuit.if_test((circuit.cregs[0], 0)):
    pass
PassManager([Unroll3qOrMore(), StarPreRouting()]).run(circuit)
