# Fails on cirq-core 1.7.0; passes once mended.
import cirq
from math import pi

def replaced(circuit, width, synthesise, function):
    import cirq

    def gates_of(op, _):
        if len(op.qubits) != width or not cirq.has_unitary(op):
            return op
        return list(cirq.flatten_to_ops(synthesise(function, cirq.unitary(op), *op.qubits)))
    return cirq.map_operations_and_unroll(circuit, gates_of)


def as_a_list(function, matrix, *qubits):
    return function(list(qubits), matrix)

q = cirq.LineQubit.range(3)
circuit = cirq.Circuit(cirq.rx(2 * pi).on(q[0]).controlled_by(q[1]).controlled_by(q[2]))
replaced(circuit, 3, as_a_list, cirq.quantum_shannon_decomposition)
