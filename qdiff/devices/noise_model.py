"""This module models the noise that a compiled circuit will meet, and takes it out of shots.

A share of the shots is scrambled, and each bit of the rest may flip either way. All these chances
are linear in figures of the compiled circuit. So nothing here knows what a circuit should give.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qdiff.ir.distribution import Distribution, Weights
from qdiff_adapters.protocol import CompiledFigures

# Of the load: the stated chances of faults in gates and waits, two-qubit gates, other gates.
LOADS = 3
# A weight for each load's scrambling; and for each way of a flip, the loads, 1 and the readout.
WEIGHTS = LOADS + 2 * (LOADS + 2)
_LIKELIEST_FLIP = 0.4


class Job(NamedTuple):
    """A job is what the model is told of a compiled circuit."""

    load: tuple[float, ...]
    readouts: tuple[float | None, ...]  # each output bit's stated error; None if never measured

    @classmethod
    def of(cls, compiled: CompiledFigures, outputs: Sequence[int], measured: set[int]) -> Job:
        stated = dict(compiled.readouts)
        faults = max(0.0, sum(compiled.faults or ()) - sum(stated.values()))
        pairs = sum(width > 1 for width in compiled.widths)
        load = faults, pairs / 100, (len(compiled.widths) - pairs) / 1000
        return cls(
            load, tuple(stated.get(bit, 0.0) if bit in measured else None for bit in outputs)
        )

    @property
    def width(self) -> int:
        return sum(each is not None for each in self.readouts)


class Noise(NamedTuple):
    """This is the noise on a job's measured bits."""

    kept: float  # the share that is not scrambled
    flips: Weights  # for each bit: from 0 to 1, and from 1 to 0

    @classmethod
    def of(cls, job: Job, weights: Sequence[float]) -> Noise:
        load, own = np.array(job.load), np.array(weights)
        rows = [[*load / job.width, 0.01, each] for each in job.readouts if each is not None]
        rates = np.array(rows) @ own[LOADS:].reshape(2, -1).T
        flips = _LIKELIEST_FLIP * -np.expm1(-rates / _LIKELIEST_FLIP)
        return cls(float(np.exp(-load @ own[:LOADS])), flips)

    @property
    def gain(self) -> float:
        """Returns how much filtering magnifies an error, at the most."""
        return float(1 / self.kept / np.prod(1 - self.flips.sum(axis=1)))

    def added(self, ideal: Weights) -> Weights:
        return self._flipped(self.kept * ideal + (1 - self.kept) / len(ideal), 1)

    def removed(self, shares: Weights) -> Weights:
        unflipped = self._flipped(shares, -1)
        return _nearest_distribution((unflipped - (1 - self.kept) / len(shares)) / self.kept)

    def _flipped(self, shares: Weights, power: int) -> Weights:
        for bit, (up, down) in enumerate(self.flips):
            matrix = np.linalg.matrix_power(np.array([[1 - up, down], [up, 1 - down]]), power)
            shares = (matrix @ shares.reshape(-1, 2, 1 << bit)).reshape(-1)
        return shares


def _nearest_distribution(values: Weights) -> Weights:
    """Returns the nearest distribution in Euclid's distance (Smolin, Gambetta and Smith)."""
    descending = np.sort(values)[::-1]
    shifts = (np.cumsum(descending) - 1) / np.arange(1, len(values) + 1)
    return np.asarray(np.maximum(values - shifts[descending > shifts][-1], 0))


def dense(job: Job, found: Distribution) -> Weights:
    """Returns the outcomes as an array of shares, over the measured bits."""
    places = [place for place, each in enumerate(job.readouts) if each is not None]
    return found.select(places).at(np.arange(1 << job.width)) / found.total


def sparse(job: Job, shares: Weights) -> Distribution:
    numbers = iter(range(job.width))
    places = [None if each is None else next(numbers) for each in job.readouts]
    (keys,) = np.nonzero(shares)
    return Distribution(job.width, keys, shares[keys]).select(places)


def scatter(noise: Noise, shares: Weights, shots: float) -> float:
    """Returns roughly the total variation that shot noise adds to the filtered distribution."""
    return float(0.4 * np.sqrt(shares * (1 - shares) / shots).sum() * noise.gain**0.5)


def spread(noise: Noise) -> float:
    """Returns the figure that the model's own error grows with."""
    return 0.02 + float(np.log(noise.gain))
