# Fails on cirq-core 1.8.0; passes once mended.
import os, subprocess, sys
if sys.argv[1:] != ["once"]:  # the fault rests on the order of a set, which varies between runs
    envs = ({**os.environ, "PYTHONHASHSEED": str(seed)} for seed in range(20))
    sys.exit(any(subprocess.call([sys.executable, __file__, "once"], env=env) for env in envs))
import cirq
import numpy as np

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(
    cirq.H(q[0]),
    cirq.measure(q[0], key='c_0'),
    cirq.measure(q[1], key='c_0'),
    cirq.H(q[1]),
)
circuit_2 = cirq.synchronize_terminal_measurements(circuit)
result = cirq.Simulator(seed=177).run(circuit_2, repetitions=500)
rows = np.hstack([result.records[key][:, -1] for key in ['c_0']])
share = sum(list(row) == [0] for row in rows) / 500
assert abs(share - 1) < 0.26, f"WRONG: 0 has {share} of the shots, not 1"
