"""A mistake in a claim is located."""

import pytest

from qdiff._errors import InvalidFile
from tests.assertions.support import checker_for, statuses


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
        ("{q == 1}", 18, "only after `in`"),
        ("q != {1, 2}", 23, "only after `in`"),
        ("q in {{1}}", 24, "only after `in`"),
        ("q // 2 == 7", 20, "begins a comment"),
    ],
)
def test_a_mistake_is_located(claim, column, words):
    with pytest.raises(InvalidFile) as caught:
        checker_for(f"@{claim}")
    assert caught.value.details[2] == 7 and words in str(caught.value)
    assert not words or caught.value.details[3] == column


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("q in {0, 3}", "agree"),
        ("q not in {0, 3}", "differ"),
        ("0 <= q in {1, 2}", "differ"),
        ("q == 0 // 2 == 7 is no part of it", "agree"),
        ("!r // 0 at the start", "agree"),
    ],
)
def test_sets_and_comments_in_their_places_are_read(claim, status):
    assert statuses(f"@{claim}") == [status]


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("~q[0]", "differ"),
        ("~q[1]", "agree"),
        ("~q == 2", "agree"),
        ("~q != 2", "differ"),
        ("~old(q) == 3 && ~c == 3", "agree"),
        ("~(q[0] | q[1])", "differ"),
        ("~(q ^ 3) == 1", "agree"),
        ("~(q == 1)", "differ"),
        ("~5 == -6", "agree"),
    ],
)
def test_an_inversion_keeps_to_the_width_of_its_operand(claim, status):
    assert statuses(f"x q[0]; @{claim}") == [status]
