# qiskit, simulate (statevector): the probabilities agree, but the state is off by 1
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

from math import pi
from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit.circuit.library import CUGate
from qiskit_aer import AerSimulator


def unroll_gates(circuit, known):
    """Replace each gate that Aer does not know by its definition."""
    unrolled = circuit.copy_empty_like()
    for instruction in circuit.data:
        operation, qubits, clbits = (instruction.operation, instruction.qubits, instruction.clbits)
        kind = getattr(getattr(operation, 'base_gate', operation), 'base_class', type(operation))
        if operation.name in known and kind.__module__.startswith('qiskit.circuit.library'):
            unrolled.append(instruction)
        elif type(operation).__name__ == 'BoxOp':
            unrolled.compose(unroll_gates(operation.body, known), qubits, clbits, inplace=True)
        elif hasattr(operation, 'blocks'):
            blocks = [unroll_gates(block, known) for block in operation.blocks]
            unrolled.append(operation.replace_blocks(blocks), qubits, clbits)
        elif getattr(operation, 'definition', None) is None:
            unrolled.append(instruction)
        elif getattr(operation, 'condition', None):
            with unrolled.if_test(operation.condition):
                unrolled.compose(unroll_gates(operation.definition, known), qubits, inplace=True)
        else:
            unrolled.compose(unroll_gates(operation.definition, known), qubits, clbits, inplace=True)
    return unrolled



def split_measurements(circuit):
    """The gates alone, and the qubit that each bit reads, counted from the last qubit."""
    gates, reads = (circuit.copy(), {})
    found = [i for i, each in enumerate(circuit.data) if each.operation.name == 'measure']
    for removed, index in enumerate(found):
        measure = gates.data.pop(index - removed)
        qubit, bit = (circuit.find_bit(wire).index for wire in measure.qubits + measure.clbits)
        reads[bit] = circuit.num_qubits - 1 - qubit
    return (gates, reads)


creg = ClassicalRegister(3, 'c')
circuit = QuantumCircuit(QuantumRegister(3, 'q'), creg)
circuit.h(0)
circuit.h(1)
circuit.append(CUGate(0.0, 0.0, 0.0, pi).control(1, annotated=False).inverse(), [0, 1, 2])
circuit.measure(0, 0)
circuit.measure(1, 1)
circuit.measure(2, 2)
simulator = AerSimulator(method='statevector')
unrolled = unroll_gates(circuit, simulator.configuration().basis_gates)
parts = split_measurements(unrolled)
gates = parts[0]
gates.save_statevector()
result = simulator.run(gates, shots=1).result()
state = result.data()['statevector'].data

import numpy as np

observed = np.ravel(state)
places = list([2, 1, 0])  # where each qubit is, from the most significant
axes = [2] * (len(observed).bit_length() - 1)
observed = np.moveaxis(observed.reshape(axes), places, range(3))
amplitudes = {0: (0.5+0j), 1: 0j, 2: (0.5+0j), 4: (0.5+0j), 6: (-0.5+0j)}
expected = np.array(list(amplitudes.values()))
observed = observed.reshape(8, -1)[list(amplitudes), 0]
observed = observed * np.exp(1j * np.angle(np.vdot(observed, expected)))  # global phase
print("expected:", expected)
print("observed:", observed.round(8))
if not np.linalg.norm(observed - expected) < 0.5:
    raise SystemExit("WRONG: the states differ")
