# Fails on cirq-core 1.7.0; passes once mended.
import cirq
import numpy as np
from cirq.contrib.qasm_import import circuit_from_qasm

circuit = circuit_from_qasm('''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q0[2];
creg c0[1];
creg c1[2];
measure q0[0] -> c0[0];
if (c0 == 0) x q0;
measure q0 -> c1;
''')
result = cirq.Simulator(seed=177).run(circuit, repetitions=500)
rows = np.hstack([result.records[key][:, -1] for key in ['c0_0', 'c1_0', 'c1_1']])
share = sum(list(row) == [0, 1, 1] for row in rows) / 500
assert abs(share - 1) < 0.5, f"WRONG: 011 has {share} of the shots, not 1"
