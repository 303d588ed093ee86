"""Distributions, samples, and the exact false-alarm rate of a test."""

import itertools

import numpy as np

from qdiff.ir.distribution import Distribution
from qdiff.stats import compare_samples, compare_to_exact, decide


def dense(weights):
    weights = np.asarray(weights, dtype=float)
    return Distribution((len(weights) - 1).bit_length(), np.arange(len(weights)), weights)


def ghz(width):
    return Distribution.of(width, {0: 0.5, 2**width - 1: 0.5})


def porter_thomas(width):
    weights = np.random.default_rng(width).exponential(size=2**width)
    return dense(weights / weights.sum())


def draw(rng, source, shots):
    counts = rng.multinomial(shots, source.weights / source.total).astype(float)
    return Distribution(source.width, source.keys[counts > 0], counts[counts > 0])


def confirmed_share(truth, actual, shots, trials, two_samples=False):
    rng = np.random.default_rng(0)

    def measure(shots, attempt):
        if two_samples:
            return compare_samples(draw(rng, actual, shots), draw(rng, truth, shots))
        return compare_to_exact(draw(rng, actual, shots), truth)

    return np.mean([decide(measure, shots, 1).differs for _ in range(trials)])


def splits(total, limits):
    """Every way to share `total` among cells that hold up to their limits."""
    heads = itertools.product(*(range(min(limit, total) + 1) for limit in limits[:-1]))
    rows = [(*head, total - sum(head)) for head in heads if 0 <= total - sum(head) <= limits[-1]]
    return np.array(rows, dtype=float)


def worst_excess(p_values, chances):
    """The largest P(p <= level) / level, over levels from 1e-12 to 0.01. Valid is 1 or less."""
    order = np.argsort(p_values)
    levels, rates = np.asarray(p_values)[order], np.asarray(chances)[order].cumsum()
    assert levels[0] < 1e-3, "a test that never rejects is trivially valid"
    return (rates / levels.clip(1e-12))[levels <= 0.01].max()
