"""A compiled circuit brings its own layout to a comparison."""

import pytest
from qiskit import QuantumCircuit, transpile

import qdiff as api


@pytest.mark.parametrize("is_measured", [False, True])
def test_assert_equivalent_reads_the_layout(is_measured):
    circuit = QuantumCircuit(3)
    circuit.ry(0.7, 0)
    circuit.cx([0, 1, 2], [2, 0, 1])
    if is_measured:
        circuit.measure_all()
    line = [[n, n + 1] for n in range(4)]
    compiled = transpile(circuit, coupling_map=line, initial_layout=[4, 0, 2], seed_transpiler=1)
    api.assert_equivalent(circuit, compiled)
    api.assert_equivalent(compiled, circuit)
    del compiled.data[next(n for n, op in enumerate(compiled.data) if op.name in ("ry", "u"))]
    with pytest.raises(AssertionError, match="not equivalent"):
        api.assert_equivalent(circuit, compiled)
