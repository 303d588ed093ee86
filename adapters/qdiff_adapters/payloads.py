"""These functions help builders to read channels and library operations (docs/language.md)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from qdiff_adapters.circuit import Channel
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.script import Script


def complex_array(pairs: Sequence[Any]) -> Any:
    """Returns these complex numbers as an array, which is real if it can be, as a user's is."""
    parts = np.array(pairs, dtype=float)
    return parts @ [1, 1j] if parts[..., 1].any() else parts[..., 0]


def kraus_arrays(script: Script, channel: Channel) -> Any:
    numpy = script.module("numpy", "np")
    return script.let("kraus", [numpy.array([*map(list, each)]) for each in channel.kraus])


def number_of(bits: Sequence[int]) -> int:
    """Returns the number that the bits spell. The first is the most significant."""
    return sum(bit << place for place, bit in enumerate(reversed(bits)))


def commute(terms: Sequence[tuple[str, float]]) -> bool:
    return all(
        sum("I" != a != b != "I" for a, b in zip(one, other)) % 2 == 0
        for (one, _), (other, _) in combinations(terms, 2)
    )


def require(holds: object, what: str) -> None:
    if not holds:
        raise Unsupported(f"the SDK's class {what}")
