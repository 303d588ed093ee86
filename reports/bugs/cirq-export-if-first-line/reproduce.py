# Fails on cirq-core 1.7.0; passes once mended.
import cirq
import numpy as np
from cirq.contrib.qasm_import import circuit_from_qasm

q = cirq.LineQubit.range(3)
circuit = cirq.Circuit(
    cirq.measure(q[0], key='c_0'),
    cirq.CZ(q[1], q[2]).controlled_by(q[0]).with_classical_controls('c_0'),
    cirq.measure(q[2], key='c_1'),
)
exported = circuit.to_qasm(precision=10, qubit_order=q)
read_back = circuit_from_qasm(exported)
result = cirq.Simulator(seed=177).run(read_back, repetitions=2000)
rows = np.hstack([result.records[key][:, -1] for key in ['m_c_0_0', 'm_c_1_0']])
share = sum(list(row) == [0, 0] for row in rows) / 2000
assert abs(share - 1) < 0.25, f"WRONG: 00 has {share} of the shots, not 1"
