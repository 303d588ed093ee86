# cirq, compile (unroll_circuit_op_greedy_earliest): ValueError: Can't remove [
# ](qubit_map={q(0): q(0)}) @ 0 because it doesn't exist.
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq

q = cirq.LineQubit.range(1)
g0 = cirq.FrozenCircuit([])
operations = [
    cirq.CircuitOperation(g0, qubit_map={q[0]: q[0]}),
    cirq.CircuitOperation(g0, qubit_map={q[0]: q[0]}),
    cirq.measure(q[0], key='c_0'),
]
circuit = cirq.Circuit(operations)
cirq.unroll_circuit_op_greedy_earliest(circuit, deep=True, tags_to_check=None)
