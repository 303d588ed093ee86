# Fails on cirq-core 1.8.0; passes once mended.
import cirq

q = cirq.LineQubit.range(1)
g0 = cirq.FrozenCircuit([])
circuit = cirq.Circuit(
    cirq.CircuitOperation(g0, qubit_map={q[0]: q[0]}),
    cirq.CircuitOperation(g0, qubit_map={q[0]: q[0]}),
)
cirq.unroll_circuit_op_greedy_earliest(circuit, deep=True, tags_to_check=None)
