"""This module tests one sample against exact probabilities, or against another sample."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from qdiff.ir.distribution import Distribution, Weights, side_by_side
from qdiff.stats import chisquare, likelihood
from qdiff.stats.distances import has_mass
from qdiff.stats.parities import odd_weights, parity_names
from qdiff.stats.tails import binomial_p, fisher_p

Test = Literal["combined", "chi2", "ks"]

# Shares of the significance level. Those of components that do not apply go to the others.
MAIN_SHARE = 0.35
_SIDE_SHARE = 0.2
_RARITY_SHARE = 0.05
# Our own error in adding up probabilities.
_ROUNDING = 1e-13


@dataclass(frozen=True)
class Evidence:
    """This is the result of a test on shots, in which `p_value` decides.

    `chi2_p` and `ks_p` are what it would be under that test alone. They are None where the test has
    no degree of freedom. `strongest` names the component behind `p_value`. Of two samples, `shots`
    is the smaller one's.
    """

    p_value: float
    chi2_p: float | None
    ks_p: float | None
    strongest: str
    shots: int


class _Component(NamedTuple):
    """A component is one part of a combined test.

    Whether `p_value` is None must not depend on anything that the test treats as random.
    """

    name: str
    p_value: float | None
    share: float


def compare_to_exact(
    counts: Distribution, probabilities: Distribution, test: Test = "combined", slack: float = 0.0
) -> Evidence:
    """Tests whether `counts` could come from within `slack` of this, in total variation."""
    shots = _shots(counts)
    if not has_mass(probabilities):
        raise ValueError("the probabilities must have a positive, finite sum")
    observed, weights = side_by_side(counts, probabilities)
    chances = np.where(weights > 0, weights / probabilities.total, 0.0)
    levels = likelihood.levels_of(chances)
    order = np.argsort(levels, kind="stable")
    fit = chisquare.goodness_of_fit_p(observed, shots * chances, order, shots * slack)
    impossible = likelihood.impossible_outcomes_p(observed, chances, slack)
    rare = likelihood.rare_outcomes_p(observed, chances, order, slack + _ROUNDING)
    cells = [
        _Component("impossible outcomes", impossible, _RARITY_SHARE),
        _Component("chi-square", fit, MAIN_SHARE),
        _Component("rare outcomes", rare, _RARITY_SHARE),
    ]
    others = []
    if test == "combined" and counts.width:
        odd = odd_weights(probabilities) / probabilities.total
        parities = binomial_p(odd_weights(counts), shots, odd, slack + _ROUNDING)
        linear = likelihood.linear_cross_entropy_p(observed, chances, levels, slack)
        others = [
            _strongest_parity(parities, counts.width),
            _Component("linear cross-entropy", linear, _SIDE_SHARE),
        ]
    # The Dvoretzky-Kiefer-Wolfowitz inequality, with Massart's constant.
    ks_p = _ks_p(observed / shots, chances, shots, 2.0, slack)
    chi2_p = _combine(cells)[0]
    free = fit is not None or rare is not None or impossible < 1
    return _evidence(test, cells + others, chi2_p if free else None, ks_p, shots)


def compare_samples(first: Distribution, second: Distribution, test: Test = "combined") -> Evidence:
    """Tests whether both sets of counts could come from one distribution.

    Their sizes may differ.
    """
    first, second = sorted((first, second), key=_shots)
    few, many = _shots(first), _shots(second)
    smaller, larger = side_by_side(first, second)
    cells = [
        _Component("chi-square", chisquare.homogeneity_p(smaller, larger), MAIN_SHARE),
        _Component("rare outcomes", chisquare.sparse_cells_p(smaller, larger), _SIDE_SHARE),
    ]
    others = []
    if test == "combined" and first.width:
        parities = fisher_p(odd_weights(first), few, odd_weights(second), many)
        others = [_strongest_parity(parities, first.width)]
    # The constant 2 is too small for two short samples.
    ks_p = _ks_p(smaller / few, larger / many, few * many / (few + many), math.e, 0.0)
    free = any(cell.p_value is not None for cell in cells)
    return _evidence(test, cells + others, _combine(cells)[0] if free else None, ks_p, few)


def _shots(counts: Distribution) -> int:
    weights = counts.weights
    if not has_mass(counts) or (weights < 0).any() or (weights != np.rint(weights)).any():
        raise ValueError("counts must be whole numbers, none negative, of at least one shot")
    return int(counts.total)


def _strongest_parity(p_values: Weights, width: int) -> _Component:
    best = int(p_values.argmin())
    return _Component(parity_names(width)[best], float(p_values[best]) * len(p_values), MAIN_SHARE)


def _ks_p(a: Weights, b: Weights, shots: float, constant: float, slack: float) -> float | None:
    if np.count_nonzero(a + b) < 2:
        return None
    gap = max(0.0, np.abs((a - b).cumsum()).max() - slack)
    return min(1.0, constant * math.exp(-2 * shots * gap**2))


def _combine(components: Sequence[_Component]) -> tuple[float, str]:
    """Combines p-values by weighted Bonferroni, which holds however they depend on each other."""
    whole = sum(share for _, p, share in components if p is not None)
    scaled = [(p * whole / share, name) for name, p, share in components if p is not None]
    p_value, name = min(scaled, key=lambda pair: pair[0], default=(1.0, ""))
    return min(1.0, p_value), name


def _evidence(
    test: Test,
    components: Sequence[_Component],
    chi2_p: float | None,
    ks_p: float | None,
    shots: int,
) -> Evidence:
    if test == "ks":
        components = [_Component("Kolmogorov-Smirnov", ks_p, 1.0)]
    p_value, strongest = _combine(components)
    return Evidence(p_value, chi2_p, ks_p, strongest if p_value < 1 else "none", shots)
