# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np
from cirq.contrib.qasm_import import circuit_from_qasm

circuit = circuit_from_qasm('''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
creg d[1];
measure q -> c;
if (c == 2) h q[0];
measure q -> d;
''')
result = cirq.Simulator(seed=177).run(circuit, repetitions=500)
rows = np.hstack([result.records[key][:, -1] for key in ['c_0', 'd_0']])
share = sum(list(row) == [0, 0] for row in rows) / 500
assert abs(share - 1) < 0.26, f"WRONG: 00 has {share} of the shots, not 1"
