# qiskit, import (import): the probabilities are off by 0.23
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm3 as qasm3
from qiskit import ClassicalRegister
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


source = '''\
OPENQASM 3.0;
include "stdgates.inc";
gate turn(theta, phi) a, b { rx(theta) a; }
qubit[2] q;
turn(1, 0) q[0], q[1];
'''
circuit = qasm3.loads(source)
circuit.add_register(ClassicalRegister(2, 'final'))
circuit.measure(0, 0)
circuit.measure(1, 1)
simulator = AerSimulator(method='statevector')
unrolled = unroll_gates(circuit, simulator.configuration().basis_gates)
result = simulator.run(unrolled, shots=1000, seed_simulator=177).result()
counts = result.get_counts()

observed = {}
for key, count in counts.items():
    key = key.replace(" ", "")
    observed[key] = round(observed.get(key, 0) + count / 1000, 9)
expected = {'00': 0.77, '01': 0.23}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.11:
    raise SystemExit("WRONG: the outcomes differ")
