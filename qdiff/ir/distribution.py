"""This module holds probabilities or counts over a circuit's outcomes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qdiff_adapters.circuit import Circuit

Keys = NDArray[Any]
Weights = NDArray[np.float64]

# An outcome that is no likelier than this does not occur.
IMPOSSIBLE = 1e-9


def key_type(width: int) -> type:
    """Returns the type of keys: machine integers while they suffice, and Python's beyond."""
    return np.int64 if width < 63 else object


@dataclass(frozen=True, eq=False)
class Distribution:
    """A distribution gives each outcome a weight, which is 0 for one that is left out.

    `keys` are distinct and ascending, and bit i of a key is the circuit's i-th output bit. Their
    dtype is `key_type(width)`.
    """

    width: int
    keys: Keys
    weights: Weights

    @classmethod
    def collect(cls, width: int, keys: Keys, weights: Weights) -> Distribution:
        """Adds up the weights of equal keys."""
        keys = keys.astype(key_type(width), copy=False)
        if (keys[1:] > keys[:-1]).all():
            return cls(width, keys, weights)
        distinct, groups = np.unique(keys, return_inverse=True)
        return cls(width, distinct, np.bincount(groups, weights).astype(np.float64, copy=False))

    @classmethod
    def of(cls, width: int, weights: Mapping[int, float]) -> Distribution:
        keys: Keys = np.array(list(weights), dtype=key_type(width))
        return cls.collect(width, keys, np.array(list(weights.values()), dtype=np.float64))

    @property
    def total(self) -> float:
        return float(self.weights.sum())

    def at(self, keys: Keys) -> Weights:
        if not len(self.keys):
            return np.zeros(len(keys))
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, self.weights[places], 0.0)

    def select(self, places: Sequence[int | None]) -> Distribution:
        """Returns the distribution whose bit i is this one's bit `places[i]`, or 0 for None."""
        return Distribution.collect(len(places), gather_bits(self.keys, places), self.weights)

    def likeliest(self, count: int) -> list[tuple[int, float]]:
        # Rounded, so that noise in the last digits does not reorder equal weights.
        order = np.argsort(-self.weights.round(12), kind="stable")[:count]
        return list(zip(self.keys[order].tolist(), self.weights[order].tolist(), strict=True))


def side_by_side(a: Distribution, b: Distribution) -> tuple[Weights, Weights]:
    """Returns the weights of each over the outcomes of either, ascending, merged without a sort."""
    if a.width != b.width:
        raise ValueError(f"cannot compare outcomes of {a.width} bits with outcomes of {b.width}")
    if len(a.keys) > len(b.keys):
        return side_by_side(b, a)[::-1]
    if np.array_equal(a.keys, b.keys):
        return a.weights, b.weights
    places = np.searchsorted(b.keys, a.keys)
    shared = b.keys.take(places, mode="clip") == a.keys
    first = np.zeros(len(b.keys))
    first[places[shared]] = a.weights[shared]
    if shared.all():
        return first, b.weights
    gaps = places[~shared]
    return np.insert(first, gaps, a.weights[~shared]), np.insert(b.weights, gaps, 0.0)


def gather_bits(keys: Keys, places: Sequence[int | None]) -> Keys:
    """Returns new keys, whose bit i is bit `places[i]` of the old, or 0 for None."""
    wanted = key_type(len(places))
    gathered: Keys = np.zeros(len(keys), dtype=wanted)
    for target, source in enumerate(places):
        if source is not None:
            gathered |= (keys >> source & 1).astype(wanted, copy=False) << target
    return gathered


def label(circuit: Circuit, key: int) -> str:
    """Returns an outcome as Qiskit prints it: bit 0 rightmost, and registers apart."""
    parts = []
    for register in circuit.bit_registers:
        parts.append(format(key & (1 << register.size) - 1, f"0{register.size}b"))
        key >>= register.size
    return " ".join(reversed(parts))
