# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import StarPreRouting, Unroll3qOrMore

creg = ClassicalRegister(1, 'c')
circuit = QuantumCircuit(QuantumRegister(1, 'q'), creg)
circuit.measure(0, 0)
with circuit.if_test((creg, 1)):
    pass
with circuit.if_test((creg, 0)):
    pass
PassManager([Unroll3qOrMore(), StarPreRouting()]).run(circuit)
