# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np

q = cirq.LineQubit.range(1)
g0 = cirq.FrozenCircuit([cirq.global_phase_operation(np.exp(3.141592653589793j))])
circuit = cirq.Circuit(cirq.CircuitOperation(g0, qubit_map={q[0]: q[0]}),)
circuit_2 = cirq.unroll_circuit_op_greedy_frontier(circuit, deep=True, tags_to_check=None)
state = cirq.final_state_vector(circuit_2, qubit_order=q, dtype=complex)
state_2 = cirq.Simulator(dtype=np.complex128).simulate(circuit, qubit_order=q).final_state_vector
overlap = np.vdot(state_2, state)
assert abs(overlap - 1) < 1, f"WRONG: the global phase has moved by {abs(np.angle(overlap)):.3g}"
