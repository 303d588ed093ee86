# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from math import pi
from qiskit import QuantumCircuit
from qiskit.quantum_info import Operator, Statevector
from qiskit.synthesis import XXDecomposer

circuit = QuantumCircuit(2)
circuit.crx(0.01, 1, 0)
circuit.swap(0, 1)
qubits = [1, 0]
run = QuantumCircuit(len(qubits))
for each in circuit.data[0:2]:
    run.append(each.operation, [qubits.index(circuit.find_bit(q).index) for q in each.qubits])
part = XXDecomposer({pi / 2: 1.0})(Operator(run).data, approximate=False)
qubits_2 = [1, 0]
made = circuit.copy_empty_like()
for each_2 in circuit.data[:0]:
    made.append(each_2)
made.compose(part, qubits_2, inplace=True)
for each_2 in circuit.data[2:]:
    made.append(each_2)
state = Statevector(made)
expected = Statevector(circuit)
assert abs(state.inner(expected)) > 0.99999922, f"WRONG: the state is {state}"
