# Fails on cirq-core 1.8.0; passes once mended.
import cirq

circuit = cirq.Circuit(cirq.CSWAP(*cirq.LineQubit.range(3)).with_tags("tag"))
op = next(circuit.all_operations())
[cirq.pow(op, exponent, None) for exponent in (2, 0.5)]
