"""Only another order of the qubits counts as having moved them."""

import pytest

from qdiff.excuses.moved_qubits import is_rearranged
from qdiff.ir.distribution import Distribution


@pytest.mark.parametrize(
    ("seen", "unread", "is_moved"),
    [
        ({0b001: 0.7, 0b111: 0.3}, 0, True),
        ({0b011: 0.7, 0b110: 0.3}, 0, False),  # one bit is flipped
        ({0b011: 0.7, 0b110: 0.3}, 1, False),
        ({0b010: 0.4, 0b011: 0.3, 0b110: 0.3}, 0, False),  # each bit alone is right
        ({0b000: 0.7, 0b011: 0.3}, 1, True),
        ({0b000: 0.7, 0b011: 0.3}, 0, False),
        ({0b000: 1.0}, 2, False),
    ],
)
def test_outcomes_are_rearranged_or_else_wrong(seen, unread, is_moved):
    right = Distribution.of(3, {0b010: 0.7, 0b111: 0.3})
    assert is_rearranged(Distribution.of(3, seen), right, unread, 1e-10) == is_moved
