# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np
import sympy

q = cirq.LineQubit.range(2)
operations = [
    cirq.H(q[0]),
    cirq.measure(q[0], key='c_1'),
    cirq.measure(q[1], key='c_1'),
    cirq.H(q[1]).with_classical_controls('c_1'),
    cirq.H(q[0]).with_classical_controls(sympy.Eq(sympy.Symbol('c_1'), 0)),
    cirq.H(q[0]).with_classical_controls(sympy.Eq(sympy.Symbol('c_1'), 0)),
    cirq.measure(q[0], key='c_0'),
]
circuit = cirq.Circuit(operations, strategy=cirq.InsertStrategy.NEW)
circuit_2 = cirq.stratified_circuit(circuit)
result = cirq.Simulator(seed=177).run(circuit_2, repetitions=1000)
rows = np.hstack([result.records[key][:, -1] for key in ['c_0', 'c_1']])
share = sum(list(row) == [0, 0] for row in rows) / 1000
assert abs(share - 0.5) < 0.12, f"WRONG: 00 has {share} of the shots, not 0.5"
