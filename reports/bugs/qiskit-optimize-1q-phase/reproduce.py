# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from math import pi
from qiskit import QuantumCircuit
from qiskit.circuit.library import U3Gate
from qiskit.quantum_info import Statevector
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import Decompose, Optimize1qGates
from qiskit_aer import AerSimulator

def split_measurements(circuit):
    """The gates alone, and the qubit that each bit reads, counted from the last qubit."""
    gates, reads = (circuit.copy(), {})
    found = [i for i, each in enumerate(circuit.data) if each.operation.name == 'measure']
    for removed, index in enumerate(found):
        measure = gates.data.pop(index - removed)
        qubit, bit = (circuit.find_bit(wire).index for wire in measure.qubits + measure.clbits)
        reads[bit] = circuit.num_qubits - 1 - qubit
    return (gates, reads)

circuit = QuantumCircuit(1)
circuit.append(U3Gate(pi, pi, 0.0), [0])
circuit.h(0)
state = Statevector(PassManager([Optimize1qGates()]).run(PassManager([Decompose()]).run(circuit)))
simulator_2 = AerSimulator()
gates_2 = split_measurements(circuit)[0]
gates_2.save_statevector()
state_2 = simulator_2.run(gates_2, shots=1).result().data()['statevector'].data

def in_order(state, places):  # where each qubit is, from the most significant
    axes = np.reshape(state, [2] * (np.size(state).bit_length() - 1))
    axes = np.moveaxis(axes, list(places), range(len(places)))
    return axes.reshape(2 ** len(places), -1)[:, 0]

overlap = np.vdot(in_order(state_2, [0]), in_order(state, [0]))
print("the global phase has moved by", np.angle(overlap))
assert abs(overlap - 1) < 1, "WRONG: the global phase is lost"
