"""A tagged subcircuit's keys lack the repetition ids that the subcircuit around it lists."""

# route: cirq

import cirq

measuring = cirq.FrozenCircuit(cirq.measure(cirq.LineQubit(0), key="m"))
tagged = cirq.FrozenCircuit(cirq.CircuitOperation(measuring).with_tags("tag"))
circuit = cirq.Circuit(cirq.CircuitOperation(tagged, repetitions=2, use_repetition_ids=True))
