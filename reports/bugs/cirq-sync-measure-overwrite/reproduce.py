# cirq, compile (synchronize_terminal_measurements): the probabilities are off by 0.5
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
import numpy as np


def last_records(result, keys):
    import numpy as np
    return np.hstack([result.records[key][:, -1] for key in keys])


q = cirq.LineQubit.range(2)
operations = [cirq.H.on(q[0]), cirq.measure(q[0], key='c_0'), cirq.measure(q[1], key='c_0')]
circuit = cirq.Circuit(operations)
circuit_2 = cirq.synchronize_terminal_measurements(circuit)
simulator = cirq.Simulator(dtype=np.complex128, seed=177)
result = simulator.run(circuit_2, repetitions=500)
rows = last_records(result, ['c_0'])

observed = {}
for row in rows:
    key = "".join(str(int(bit)) for bit in row)
    observed[key] = round(observed.get(key, 0) + 1 / 500, 9)
expected = {'0': 1.0}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.25:
    raise SystemExit("WRONG: the outcomes differ")
