# cirq, import (import): the probabilities are off by 1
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
qreg q0[2];
creg c0[1];
creg c1[2];
measure q0[0] -> c0[0];
if (c0 == 0) x q0;
measure q0 -> c1;
'''
circuit = circuit_from_qasm(qasm)
q = [cirq.NamedQubit('q0_0'), cirq.NamedQubit('q0_1')]
simulator = cirq.Simulator(dtype=np.complex128, seed=177)
result = simulator.run(circuit, repetitions=500)
rows = last_records(result, ['c0_0', 'c1_0', 'c1_1'])

observed = {}
for row in rows:
    key = "".join(str(int(bit)) for bit in row)
    observed[key] = round(observed.get(key, 0) + 1 / 500, 9)
expected = {'011': 1.0}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.5:
    raise SystemExit("WRONG: the outcomes differ")
