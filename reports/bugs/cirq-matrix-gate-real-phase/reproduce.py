# Fails on cirq-core 1.8.0; passes once mended.
import cirq

def replaced(circuit, width, synthesise, function):
    import cirq

    def gates_of(op, _):
        if len(op.qubits) != width or not cirq.has_unitary(op):
            return op
        return list(cirq.flatten_to_ops(synthesise(function, cirq.unitary(op), *op.qubits)))
    return cirq.map_operations_and_unroll(circuit, gates_of)


def diagonal_first(function, matrix, *qubits):
    import cirq
    diagonal, operations = function(*qubits, matrix)
    return [cirq.MatrixGate(diagonal).on(*qubits), operations]

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(cirq.S(q[1]), cirq.CNOT(q[0], q[1]))
circuit_2 = replaced(circuit, 2, diagonal_first, cirq.two_qubit_matrix_to_diagonal_and_cz_operations)
cirq.eject_z(circuit_2)
