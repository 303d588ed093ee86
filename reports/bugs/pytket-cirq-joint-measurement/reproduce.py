# Fails on cirq-core 1.7.0, pytket 2.18.5, pytket-cirq 0.43.0; passes once mended.
import cirq
from pytket.extensions.cirq import cirq_to_tk

circuit = cirq.Circuit(cirq.measure(cirq.LineQubit(1), cirq.LineQubit(0), key='joint'))
cirq_to_tk(circuit)
