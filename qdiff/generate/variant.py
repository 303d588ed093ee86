"""A variant is a set of circuits derived from another, with the way back to its outcomes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from qdiff.ir.distribution import Distribution, key_type
from qdiff_adapters.circuit import Circuit


@dataclass(frozen=True)
class Variant:
    """A variant holds `circuits` that run apart from each other, in the place of an original.

    With their outcomes laid end to end, the first lowest, bit i of the original's outcome is
    bit `places[i]`, or 0 for None.
    """

    circuits: tuple[Circuit, ...]
    derivation: tuple[str, ...]
    places: tuple[int | None, ...]

    @classmethod
    def of(cls, circuit: Circuit, *derivation: str) -> Variant:
        """Returns a variant with the same outcomes as its original."""
        return cls((circuit,), derivation, tuple(range(len(circuit.output_bits))))

    def combine(self, distributions: Sequence[Distribution]) -> Distribution:
        """Returns the original's probabilities, from those of each of `circuits`."""
        widths = [len(circuit.output_bits) for circuit in self.circuits]
        if [each.width for each in distributions] != widths:
            raise ValueError(f"expected distributions of these widths: {widths}")
        return reduce(_product, distributions).select(self.places)

    def then(self, part: int, step: Variant) -> Variant:
        """Returns this variant with `circuits[part]` replaced by `step`, a variant of it."""
        start = _width(self.circuits[:part])
        end = start + len(step.places)
        growth = _width(step.circuits) - len(step.places)

        def moved(place: int | None) -> int | None:
            if place is None or place < start:
                return place
            if place >= end:
                return place + growth
            inner = step.places[place - start]
            return None if inner is None else start + inner

        return Variant(
            self.circuits[:part] + step.circuits + self.circuits[part + 1 :],
            self.derivation + step.derivation,
            tuple(map(moved, self.places)),
        )


def _width(circuits: Sequence[Circuit]) -> int:
    return sum(len(circuit.output_bits) for circuit in circuits)


def _product(low: Distribution, high: Distribution) -> Distribution:
    width = low.width + high.width
    kind = key_type(width)
    keys = np.add.outer(high.keys.astype(kind) << low.width, low.keys.astype(kind))
    return Distribution(width, keys.ravel(), np.outer(high.weights, low.weights).ravel())
