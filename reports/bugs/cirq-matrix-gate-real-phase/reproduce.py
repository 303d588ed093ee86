# Fails on cirq-core 1.8.0; passes once mended.
import cirq

def diagonal_first(function, matrix, *qubits):
    diagonal, operations = function(*qubits, matrix)
    return [cirq.MatrixGate(diagonal).on(*qubits), operations]

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(cirq.S(q[1]), cirq.CNOT(q[0], q[1]))
function = cirq.two_qubit_matrix_to_diagonal_and_cz_operations

def gates_of(op, _):
    if len(op.qubits) != 2 or not cirq.has_unitary(op):
        return op
    return list(cirq.flatten_to_ops(diagonal_first(function, cirq.unitary(op), *op.qubits)))

circuit_2 = cirq.map_operations_and_unroll(circuit, gates_of)
cirq.eject_z(circuit_2)
