# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import sympy

q = cirq.LineQubit.range(3)
circuit = cirq.Circuit(
    cirq.measure(q[0], key='c_0'),
    cirq.CNOT(q[2], q[1]).with_classical_controls(sympy.Eq(sympy.Symbol('c_0'), 0)),
    cirq.X(q[0]).with_classical_controls(sympy.Eq(sympy.Symbol('c_0'), 0)),
)
circuit_2 = cirq.optimize_for_target_gateset(circuit, gateset=cirq.CZTargetGateset(preserve_moment_structure=False, reorder_operations=True))
cirq.Simulator(seed=177).run(circuit_2, repetitions=4096)
