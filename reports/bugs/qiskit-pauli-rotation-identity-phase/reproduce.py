# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from math import pi
from qiskit import QuantumCircuit, transpile
from qiskit.circuit.library import PauliProductRotationGate
from qiskit.quantum_info import Pauli, Statevector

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
circuit.append(PauliProductRotationGate(Pauli('I'), pi), [0])
compiled = transpile(circuit, optimization_level=1, basis_gates=['rz', 'sx', 'x', 'cx'], seed_transpiler=1)
gates = compiled.remove_final_measurements(inplace=False)
state = Statevector(gates).data
state_2 = Statevector(split_measurements(circuit)[0]).data

def in_order(state, places):  # where each qubit is, from the most significant
    axes = np.reshape(state, [2] * (np.size(state).bit_length() - 1))
    axes = np.moveaxis(axes, list(places), range(len(places)))
    return axes.reshape(2 ** len(places), -1)[:, 0]

overlap = np.vdot(in_order(state_2, [0]), in_order(state, [0]))
print("the global phase has moved by", np.angle(overlap))
assert abs(overlap - 1) < 0.71, "WRONG: the global phase is lost"
