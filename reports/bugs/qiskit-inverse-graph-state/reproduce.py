# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.circuit.library as lib
from qiskit import QuantumCircuit

def only(circuit, indices):
    kept = circuit.copy_empty_like()
    for index in indices:
        kept.append(circuit.data[index])
    return kept


def measured(circuit, qubits):
    from qiskit import ClassicalRegister
    name, taken = ('meas', {register.name for register in circuit.qregs + circuit.cregs})
    while name in taken:
        name += '_'
    measured, register = (circuit.copy(), ClassicalRegister(len(qubits), name))
    measured.add_register(register)
    measured.measure(qubits, register)
    return measured


def inverse_and_adjoint(instruction):
    from qiskit.quantum_info import Operator
    gate = instruction.operation
    return (Operator(gate.inverse()).data, Operator(gate).adjoint().data)

specimen = lib.GraphStateGate([[0, 1, 1], [1, 0, 0], [1, 0, 0]])
circuit = QuantumCircuit(3)
circuit.ry(0.7, 0)
circuit.ry(1.0, 1)
circuit.ry(1.3, 2)
circuit.compose(specimen, [2, 1, 0], inplace=True)
circuit.rx(1.1, 0)
circuit.rx(1.1, 1)
circuit.rx(1.1, 2)
circuit_2 = only(circuit, [3])
circuit_3 = measured(circuit_2, [0, 1, 2])
inverse_and_adjoint(circuit_3.data[0])
