# cirq, compile (drop_diagonal_before_measurement): the probabilities are off by 0.167
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
import numpy as np
import sympy


def shot_by_shot(simulator, circuit, shots, keys):
    """`run` pads the records of a loop with zeros, which hides the last one."""
    results = (simulator.simulate(circuit).measurements for _ in range(shots))
    return [[int(result[key][0]) for key in keys] for result in results]


q = cirq.LineQubit.range(3)
loop_body = [
    cirq.X.on(q[2]).with_classical_controls('c0_0'),
    cirq.measure(q[2], key='c1_0'),
    cirq.reset(q[2]),
    cirq.H.on(q[0]).with_classical_controls('c1_0'),
    cirq.H.on(q[1]).with_classical_controls('c1_0'),
    cirq.CNOT.on(q[1], q[2]).with_classical_controls('c1_0'),
    cirq.X.on(q[2]).with_classical_controls(sympy.And(sympy.Eq(sympy.Symbol('c1_0'), 0), sympy.Eq(sympy.Symbol('c0_0'), 1))),
    cirq.measure(q[2], key='c0_0'),
    cirq.reset(q[2]),
]
operations = [
    cirq.H.on(q[0]),
    cirq.S.on(q[0]),
    cirq.H.on(q[1]),
    cirq.measure(q[1], key='c0_0'),
    cirq.CircuitOperation(cirq.FrozenCircuit(loop_body, strategy=cirq.InsertStrategy.NEW), use_repetition_ids=False, repeat_until=cirq.SympyCondition(~sympy.Eq(sympy.Symbol('c0_0'), 1))),
    cirq.measure(q[0], key='c0_1'),
]
circuit = cirq.Circuit(operations, strategy=cirq.InsertStrategy.NEW)
circuit_2 = cirq.drop_diagonal_before_measurement(circuit)
simulator = cirq.Simulator(dtype=np.complex128, seed=177)
rows = shot_by_shot(simulator, circuit_2, 1358, ['c0_0', 'c0_1', 'c1_0'])

observed = {}
for row in rows:
    key = "".join(str(int(bit)) for bit in row)
    key = "".join(key[column] for column in [0, 1])
    observed[key] = round(observed.get(key, 0) + 1 / 1358, 9)
expected = {'00': 0.5, '01': 0.5}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.083:
    raise SystemExit("WRONG: the outcomes differ")
