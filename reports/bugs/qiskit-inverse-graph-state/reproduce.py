# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import GraphStateGate

circuit = QuantumCircuit(2)
circuit.append(GraphStateGate([[0, 1], [1, 0]]), range(2))
gates = QuantumCircuit(circuit.qubits, global_phase=circuit.global_phase)
made = circuit.copy_empty_like()
made.global_phase = 0
for each in circuit.data:
    (made if each.operation.name in ('measure', 'barrier') else gates).append(each)
made.compose(gates.repeat(2).compose(gates.inverse()), front=True)
