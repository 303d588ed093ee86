"""What the builders of library operations share. docs/library.md gives each kind's payload."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from qdiff_adapters.interface import Unsupported


def complex_array(pairs: Sequence[Any]) -> Any:
    """Real if it can be, as a user would write it."""
    parts = np.array(pairs, dtype=float)
    return parts @ [1, 1j] if parts[..., 1].any() else parts[..., 0]


def number_of(bits: Sequence[int]) -> int:
    """The first is the most significant."""
    return sum(bit << place for place, bit in enumerate(reversed(bits)))


def commute(terms: Sequence[tuple[str, float]]) -> bool:
    return all(
        sum("I" != a != b != "I" for a, b in zip(one, other)) % 2 == 0
        for (one, _), (other, _) in combinations(terms, 2)
    )


def require(holds: object, what: str) -> None:
    if not holds:
        raise Unsupported(f"the SDK's class {what}")
