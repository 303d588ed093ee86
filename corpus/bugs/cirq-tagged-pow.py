"""cirq.pow ignores its default for a tagged operation that has no power."""

# route: cirq

import cirq

circuit = cirq.Circuit(cirq.CSWAP(*cirq.LineQubit.range(3)).with_tags("tag"))
