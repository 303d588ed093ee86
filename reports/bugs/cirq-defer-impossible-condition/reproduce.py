# cirq, compile (defer_measurements): ValueError: SumOfProducts can't be empty.
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
import sympy

q = cirq.LineQubit.range(1)
operations = [
    cirq.measure(q[0], key='c_0'),
    cirq.H.on(q[0]).with_classical_controls(sympy.And(sympy.Eq(sympy.Symbol('c_0'), 1), sympy.Eq(sympy.Symbol('c_0'), 0))),
]
circuit = cirq.Circuit(operations)
cirq.defer_measurements(circuit)
