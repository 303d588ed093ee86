# cirq, export (qasm2): TypeError: cirq.qasm does not expect qubits or args to be specifiedfor
# the given value of type <class
# 'cirq.ops.classically_controlled_operation.ClassicallyControlledOperation'>.
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq

q = cirq.LineQubit.range(2)
operations = [
    cirq.measure(q[0], key='c_0'),
    cirq.ry(0.0).controlled().on(q[0], q[1]).with_classical_controls('c_0'),
]
circuit = cirq.Circuit(operations)
circuit.to_qasm(precision=10, qubit_order=q)
