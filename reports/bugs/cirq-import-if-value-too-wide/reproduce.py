# cirq, import (import): the probabilities are off by 0.5
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
import numpy as np
from cirq.contrib.qasm_import import circuit_from_qasm


def last_records(result, keys):
    import numpy as np
    return np.hstack([result.records[key][:, -1] for key in keys])


qasm = '''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
creg d[1];
measure q -> c;
if (c == 2) h q[0];
measure q -> d;
'''
circuit = circuit_from_qasm(qasm)
q = [cirq.NamedQubit('q_0')]
simulator = cirq.Simulator(dtype=np.complex128, seed=177)
result = simulator.run(circuit, repetitions=500)
rows = last_records(result, ['c_0', 'd_0'])

observed = {}
for row in rows:
    key = "".join(str(int(bit)) for bit in row)
    observed[key] = round(observed.get(key, 0) + 1 / 500, 9)
expected = {'00': 1.0}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.25:
    raise SystemExit("WRONG: the outcomes differ")
