# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.circuit.library as lib
from qiskit import QuantumCircuit
from qiskit_aer import AerSimulator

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
        elif not hasattr(operation, 'definition') or operation.name == 'permutation':
            from qiskit import QuantumCircuit
            from qiskit.transpiler.passes import HighLevelSynthesis
            alone = QuantumCircuit(len(qubits))
            alone.append(operation, alone.qubits)
            made = HighLevelSynthesis()(alone)
            unrolled.compose(unroll_gates(made, known), qubits, inplace=True)
        elif operation.definition is None:
            unrolled.append(instruction)
        elif getattr(operation, 'condition', None):
            with unrolled.if_test(operation.condition):
                unrolled.compose(unroll_gates(operation.definition, known), qubits, inplace=True)
        else:
            unrolled.compose(unroll_gates(operation.definition, known), qubits, clbits, inplace=True)
    return unrolled

specimen = lib.MCXVChain(3, dirty_ancillas=True)
circuit = QuantumCircuit(5)
circuit.ry(0.7, 0)
circuit.ry(1.0, 1)
circuit.ry(1.3, 2)
circuit.ry(1.6, 3)
circuit.ry(1.9, 4)
circuit.compose(specimen, [4, 3, 2, 1, 0], inplace=True)
circuit.rx(1.1, 0)
circuit.rx(1.1, 1)
circuit.rx(1.1, 2)
circuit.rx(1.1, 3)
circuit.rx(1.1, 4)
circuit_2 = only(circuit, [5])
circuit_3 = measured(circuit_2, [0, 1, 2, 3, 4])
unroll_gates(circuit_3, AerSimulator().configuration().basis_gates)
