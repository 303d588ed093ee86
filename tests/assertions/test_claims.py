"""A mistake in a claim is located."""

import pytest

from qdiff._errors import InvalidFile
from tests.assertions.support import checker_for


@pytest.mark.parametrize(
    ("claim", "column", "words"),
    [
        ("zero p", 23, "'p' is not declared"),
        ("zeros q", 18, "no kind of claim"),
        ("q = 1", 20, "written =="),
        ("q == (1", 23, "goes wrong"),
        ("zero q[5]", 18, "out of range"),
        ("zero q, q[0]", 26, "twice"),
        ("entangled r", 28, "two qubits"),
        ("state q = |0>", 24, "a letter for each"),
        ("state r = |0> - |0>", 24, "no state"),
        ("probability r between 0.9 and 0.1", 40, "lower first"),
        ("__import__('os').getpid()", 18, ""),
        ("q.real == 0", 18, ""),
        ("zero c", 23, "must be qubits"),
    ],
)
def test_a_mistake_is_located(claim, column, words):
    with pytest.raises(InvalidFile) as caught:
        checker_for(f"@{claim}")
    assert caught.value.details[2] == 7 and words in str(caught.value)
    assert not words or caught.value.details[3] == column
