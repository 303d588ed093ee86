"""This module makes the circuits of a calibration, and fits the noise model to their shots."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from qdiff import stats
from qdiff.devices import noise_model
from qdiff.devices.noise_model import Job, Noise
from qdiff.ir.distribution import Distribution, Weights
from qdiff.ir.modifiers import inverse
from qdiff_adapters.circuit import Barrier, Circuit, Gate, Measure

# The threshold stands this far above the worst held-out circuit, for families that differ.
_MARGIN = 1.25
_LEAST_SCALE = 0.1
_MOST_LAYERS = 24


class Sample(NamedTuple):
    """A sample is one circuit's job, with its ideal outcomes and the device's counts."""

    job: Job
    ideal: Distribution
    counts: Distribution


class Fit(NamedTuple):
    """A fit is the noise model's weights, with figures of how well they did on other circuits."""

    weights: tuple[float, ...]
    error_scale: float
    removed: float  # the share of the held-out circuits' Hellinger distance


def circuits(count: int, qubits: int, seed: int) -> Iterator[Circuit]:
    """Yields random circuits of every width and depth, with outcomes from certain to spread out."""
    rng = Random(seed)
    for number in range(count):
        width = qubits - number // 2 % max(1, qubits - 1)
        layers = round(_MOST_LAYERS ** rng.random())
        kind = rng.choice(("mirror", "classical", "generic", "generic"))
        body: list[Gate | Barrier] = [Gate("x", (q,)) for q in range(width) if rng.random() < 0.5]
        gates = list(_layers(rng, width, -(-layers // 2) if kind == "mirror" else layers, kind))
        body += gates
        if kind == "mirror":  # the barrier keeps the compiler from cancelling the halves
            body += [Barrier(tuple(range(width))), *map(inverse, reversed(gates))]
        yield Circuit.of(width, width, [*body, *(Measure(q, q) for q in range(width))])


def _layers(rng: Random, width: int, count: int, kind: str) -> Iterator[Gate]:
    for _ in range(count):
        for qubit in range(width):
            if rng.random() < (0.3 if kind == "classical" else 0.6):
                name = "x" if kind == "classical" else rng.choice(("h", "t", "rx", "ry", "rz"))
                angles = (round(rng.uniform(-math.pi, math.pi), 3),) * name.startswith("r")
                yield Gate(name, (qubit,), angles)
        order = rng.sample(range(width), width)
        yield from (Gate("cx", pair) for pair in zip(order[::2], order[1::2], strict=False))


def fit(samples: Sequence[Sample]) -> Fit:
    """Fits the noise model. Every other sample sets the weights, and the rest set the threshold."""
    from scipy.optimize import least_squares

    rows = [
        (e.job, noise_model.dense(e.job, e.ideal), noise_model.dense(e.job, e.counts))
        for e in samples
    ]

    def misfits(weights: Weights) -> Weights:
        return np.concatenate(
            [Noise.of(job, weights.tolist()).added(ideal) - seen for job, ideal, seen in rows[::2]]
        )

    start = np.full(noise_model.WEIGHTS, 0.1)
    weights = tuple(round(float(e), 8) for e in least_squares(misfits, start, bounds=(0, 1e3)).x)
    scales, before, after = [_LEAST_SCALE], 0.0, 0.0
    for sample, (job, ideal, seen) in zip(samples[1::2], rows[1::2], strict=True):
        noise = Noise.of(job, weights)
        filtered = noise.removed(seen)
        error = np.abs(filtered - ideal).sum() / 2 - noise_model.scatter(
            noise, seen, sample.counts.total
        )
        scales.append(float(error) / noise_model.spread(noise))
        before += stats.hellinger(sample.counts, sample.ideal)
        after += stats.hellinger(noise_model.sparse(job, filtered), sample.ideal)
    return Fit(weights, round(_MARGIN * max(scales), 6), 1 - after / before if before else 0.0)
