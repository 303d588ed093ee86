# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import sympy

q = cirq.LineQubit.range(1)
circuit = cirq.Circuit(
    cirq.measure(q[0], key='c_0'),
    cirq.H(q[0]).with_classical_controls(sympy.And(sympy.Eq(sympy.Symbol('c_0'), 1), sympy.Eq(sympy.Symbol('c_0'), 0))),
)
cirq.defer_measurements(circuit)
