# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import sympy

q = cirq.LineQubit.range(3)
loop_body = [
    cirq.X(q[2]).with_classical_controls('c0_0'),
    cirq.measure(q[2], key='c1_0'),
    cirq.reset(q[2]),
    cirq.H(q[0]).with_classical_controls('c1_0'),
    cirq.H(q[1]).with_classical_controls('c1_0'),
    cirq.CNOT(q[1], q[2]).with_classical_controls('c1_0'),
    cirq.X(q[2]).with_classical_controls(sympy.And(sympy.Eq(sympy.Symbol('c1_0'), 0), sympy.Eq(sympy.Symbol('c0_0'), 1))),
    cirq.measure(q[2], key='c0_0'),
    cirq.reset(q[2]),
]
operations = [
    cirq.H(q[0]),
    cirq.S(q[0]),
    cirq.H(q[1]),
    cirq.measure(q[1], key='c0_0'),
    cirq.CircuitOperation(cirq.FrozenCircuit(loop_body, strategy=cirq.InsertStrategy.NEW), use_repetition_ids=False, repeat_until=cirq.SympyCondition(~sympy.Eq(sympy.Symbol('c0_0'), 1))),
    cirq.measure(q[0], key='c0_1'),
]
circuit = cirq.Circuit(operations, strategy=cirq.InsertStrategy.NEW)
circuit_2 = cirq.drop_diagonal_before_measurement(circuit)
simulator = cirq.Simulator(seed=177)
columns = [('c0_0', 0), ('c0_1', 0), ('c1_0', 0)]
results = (simulator.simulate(circuit_2).measurements for _ in range(1358))
rows = [[int(each[key][at]) if key in each else 0 for key, at in columns] for each in results]
share = sum([row[i] for i in [0, 1]] == [0, 1] for row in rows) / 1358
assert abs(share - 0.5) < 0.088, f"WRONG: 01 has {share} of the shots, not 0.5"
