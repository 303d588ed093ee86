import numpy as np
import pytest

from qdiff.ir.compact import prepare
from qdiff.ir.matrices import unitary
from qdiff.qasm import QasmError, read_text
from qdiff.reference import simulate

# One line each, so that a test's own text starts on line 2.
QASM2 = 'OPENQASM 2.0; include "qelib1.inc";\n'
QASM3 = 'OPENQASM 3.0; include "stdgates.inc";\n'


def read2(text, **options):
    return read_text(QASM2 + text, **options)


def read3(text, **options):
    return read_text(QASM3 + text, **options)


def outcomes(circuit):
    """Probabilities by outcome, as an integer whose bit i is the i-th output bit."""
    distribution = simulate(prepare(circuit)).probabilities
    pairs = zip(distribution.keys, distribution.weights, strict=True)
    return {int(key): float(weight) for key, weight in pairs if weight > 1e-12}


def matrix(circuit):
    return unitary(circuit.body, circuit.num_qubits)


def assert_same_up_to_phase(actual, expected):
    overlap = np.vdot(expected, actual)
    np.testing.assert_allclose(actual, expected * overlap / abs(overlap), atol=1e-10)


def refusal(read, text, kind=QasmError, **options):
    """The error that reading raises, which must be of exactly this class."""
    with pytest.raises(QasmError) as caught:
        read(text, **options)
    assert type(caught.value) is kind, caught.value
    return caught.value


def assert_refused_at_mark(read, marked, words, kind=QasmError, **options):
    """`marked` has a § just ahead of the place that the error must name."""
    before = marked[: marked.index("§")]
    error = refusal(read, marked.replace("§", ""), kind, **options)
    assert words in error.message
    assert (error.line, error.column) == (before.count("\n") + 2, len(before) - before.rfind("\n"))
