# Fails on cirq-core 1.8.0; passes once mended.
import cirq

circuit = cirq.Circuit(cirq.wait(*cirq.LineQubit.range(2), nanos=10))
eval(repr(circuit))
