# Fails on cirq-core 1.7.0, pytket 2.18.5, pytket-cirq 0.43.0; passes once mended.
import cirq
from pytket.extensions.cirq import cirq_to_tk

q = cirq.LineQubit.range(1)
circuit = cirq.Circuit(cirq.measure(q[0], key='c_0'), cirq.measure(q[0], key='c_0'))
cirq_to_tk(circuit)
