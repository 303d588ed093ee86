"""This module picks the calls of one site that are recorded. They thin out as the count grows."""

from __future__ import annotations

from collections.abc import Sequence

from qdiff_adapters.recording.hooks import Subject

Counts = dict[tuple[int, int], int]  # of a site's calls so far, by their width and rough length

_FIRST_CALLS = 24
_DENSE_CALLS = 512  # up to which four are picked as the count doubles, and not just one
_LARGE_QUBITS = 13
_LARGE_OPERATIONS = 1000


def picked(subjects: Sequence[Subject], counts: Counts) -> list[int]:
    """Counts the subjects of one call, and returns the places of those that are in the sample.

    A batch gets as many as a loop would, but they are spread from its first row to its last.
    """
    rows: dict[tuple[int, int], list[int]] = {}
    due: dict[tuple[int, int], list[int]] = {}
    for place, subject in enumerate(subjects):
        shape = subject.qubits, subject.operations.bit_length()
        counts[shape] = counts.get(shape, 0) + 1
        rows.setdefault(shape, []).append(place)
        if _is_due(counts[shape], subject):
            due.setdefault(shape, []).append(place)
    return sorted(place for shape, own in due.items() for place in _spread(own, rows[shape]))


def _is_due(count: int, subject: Subject) -> bool:
    digits = (count // (count & -count)).bit_length()  # in binary, without the zeros at its end
    if subject.qubits >= _LARGE_QUBITS or subject.operations >= _LARGE_OPERATIONS:
        return digits == 1
    return count <= _FIRST_CALLS or digits <= (3 if count <= _DENSE_CALLS else 1)


def _spread(due: list[int], rows: list[int]) -> list[int]:
    if len(due) == 1:
        return due
    return [rows[step * (len(rows) - 1) // (len(due) - 1)] for step in range(len(due))]
