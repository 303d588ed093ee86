"""This module says where a circuit's own values stand among the rows of a batch."""

from __future__ import annotations

import zlib
from collections.abc import Iterable


def row_shifts(values: Iterable[float]) -> list[int]:
    """Returns by how much each of four rows is moved from these values. One is not moved.

    Only that one is judged, so the values choose its place among the last three. Any reversal or
    rotation of the rows then shows, as does the first row's result given for all. Any other
    exchange of rows shows for a third of all values. A fault of the first row alone does not.
    """
    shifts = [1, -1, 2]
    digest = zlib.crc32(" ".join(f"{each:.6f}" for each in values).encode())
    shifts.insert(1 + digest % 3, 0)
    return shifts
