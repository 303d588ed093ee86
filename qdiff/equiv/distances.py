"""This module measures and bounds how far apart the outputs of two circuits are."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from qdiff.equiv.conclusion import RISK, Limits
from qdiff.equiv.pair import Pair
from qdiff.inputs.states import embedded
from qdiff.ir.distribution import Distribution, label
from qdiff.ir.matrices import Amplitudes
from qdiff_adapters.circuit import Circuit, has_loop

_RANDOM_STATES = 6
_LOST_IN_LOOPS = 1e-12  # the reference stops following a loop that has all but ended
_SHOWN_OUTCOMES = 4


def spectrum(
    ours: Amplitudes, theirs: Amplitudes
) -> tuple[np.typing.NDArray[np.float64], Amplitudes]:
    """Returns the sizes of the eigenvalues of A* A - B* B, and its eigenvectors, given A and B."""
    signs = np.repeat([1, -1], [len(ours), len(theirs)])
    span, parts = np.linalg.qr(np.concatenate([ours, theirs]).conj().T)
    values, directions = np.linalg.eigh((parts * signs) @ parts.conj().T)
    return np.abs(values), span @ directions


def bound_on_random_states(
    pair: Pair, limits: Limits, distance: Callable[[Amplitudes], float]
) -> tuple[float, float]:
    """Returns a bound on the distance on any input, and the largest distance that was seen.

    If some input moves the probability of a set of outcomes by more than t, then a Gaussian state
    g, taken at its own length, moves it by less than r with chance 2 r / t at most.
    """
    rng = np.random.default_rng(limits.seed)
    lost = _LOST_IN_LOOPS if has_loop(pair.first.body + pair.second.body) else 0.0
    bound = most = 0.0
    for _ in range(_RANDOM_STATES):
        row = rng.normal(scale=0.5**0.5, size=(1, 2 << len(pair.inputs))).view(np.complex128)
        length = float(np.linalg.norm(row))
        apart = distance(embedded(row / length, pair.inputs, pair.width))
        most = max(most, apart)
        moved = (apart + lost) * length**2
        bound = max(bound, 2 * moved / RISK ** (1 / _RANDOM_STATES))
        if bound > limits.tolerance:
            break
    return bound, most


def widest_gaps(
    circuit: Circuit, ours: Distribution, theirs: Distribution
) -> Sequence[tuple[str, float, float]]:
    """Returns the outcomes whose shares differ most, with both shares."""
    keys = np.union1d(ours.keys, theirs.keys)
    first, second = ours.at(keys) / ours.total, theirs.at(keys) / theirs.total
    gaps = np.abs(first - second).round(12)
    return [
        (label(circuit, int(keys[i])), round(float(first[i]), 12), round(float(second[i]), 12))
        for i in np.argsort(-gaps, kind="stable")[:_SHOWN_OUTCOMES]
        if gaps[i]
    ]
