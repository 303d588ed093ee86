"""This module judges a claim by what measuring its qubits gives: exact probabilities, or shots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from qdiff import stats
from qdiff.assertions.sites import Site, Start
from qdiff.ir.distribution import IMPOSSIBLE, Distribution, gather_bits
from qdiff.stats.tails import binomial_p

_MOST_UNIFORM_QUBITS = 22
_ALL_PARITIES_UP_TO = 3  # qubits in a part. Past that, single qubits and the whole are tried.


class Seen(NamedTuple):
    """These are the runs that reached a site.

    A key holds the site's value, and above it the record.
    """

    joint: Distribution
    width: int  # of a value
    is_shots: bool = False
    slack: float = 0.0  # how far rounding or noise may have moved it, as a share of these runs

    @property
    def values(self) -> Distribution:
        return self.joint.select(range(self.width))

    def rows(self) -> Iterator[tuple[int, int, float]]:
        """Yields each value, with its record and its weight."""
        for key, weight in zip(self.joint.keys.tolist(), self.joint.weights.tolist(), strict=True):
            yield key & (1 << self.width) - 1, key >> self.width, weight

    def by_record(self) -> dict[int, Distribution]:
        groups: dict[int, dict[int, float]] = defaultdict(dict)
        for value, record, weight in self.rows():
            groups[record][value] = weight
        return {record: Distribution.of(self.width, each) for record, each in groups.items()}

    def share(self, weight: float) -> str:
        if self.is_shots:
            return f"in {weight:,.0f} of {self.joint.total:,.0f} shots"
        return f"with probability {weight / self.joint.total:.3g}"

    def p_of(self, weight: float, low: float, high: float) -> float:
        """Returns the p-value of this weight's share against the bounds.

        Without shots it is 0 or 1.
        """
        total, margin = self.joint.total, self.slack + IMPOSSIBLE
        if low - margin <= weight / total <= high + margin:
            return 1.0
        if not self.is_shots:
            return 0.0
        nearest = np.array([low if weight / total < low else high])
        return float(binomial_p(np.array([weight]), round(total), nearest, margin)[0])


class Objection(NamedTuple):
    """An objection says why a claim looks false. `p_value` is 1 where there is no objection."""

    p_value: float = 1.0
    message: str = ""


def objection(site: Site, start: Start, seen: Seen) -> Objection:
    """Returns the objection to a claim, which must not be one of a state or of entanglement."""
    kind = site.claim.kind
    if kind == "uniform":
        return _not_uniform(site, start, seen)
    if kind == "classical":
        return _not_classical(site, start, seen)
    against = [row for row in seen.rows() if not site.holds(*row[:2], start)]
    weight = sum(row[2] for row in against)
    if kind == "probability":
        rest = max(0.0, seen.joint.total - weight)
        return Objection(seen.p_of(rest, *site.claim.bounds), f"it holds {seen.share(rest)}")
    if not against:
        return Objection()
    value, record, _ = max(against, key=lambda row: round(row[2], 12))
    words = site.words(value, record, start)
    example = f"saw {words}; " if words else ""
    return Objection(seen.p_of(weight, 0, 0), f"{example}it is false {seen.share(weight)}")


def _not_uniform(site: Site, start: Start, seen: Seen) -> Objection:
    values, count = seen.values, 1 << seen.width
    ((value, weight),) = values.likeliest(1)
    why = f"saw {site.words(value, 0, start)} {seen.share(weight)}, not one time in {count:,}"
    if not seen.is_shots:
        distance = np.maximum(values.weights / values.total - 1 / count, 0).sum()
        return Objection(float(distance <= IMPOSSIBLE + seen.slack), why)
    # Part of a uniform register is uniform, and shots could tell no more.
    low = values.select(range(width := min(seen.width, _MOST_UNIFORM_QUBITS)))
    even = Distribution(width, np.arange(1 << width), np.full(1 << width, 2.0**-width))
    return Objection(stats.compare_to_exact(low, even, slack=min(1, seen.slack)).p_value, why)


def _not_classical(site: Site, start: Start, seen: Seen) -> Objection:
    strays = [(e.total - e.weights.max(), e) for e in seen.by_record().values() if len(e.keys) > 1]
    if not strays:
        return Objection()
    worst = max(strays, key=lambda each: each[0])[1]
    one, other = (site.words(value, 0, start) for value, _ in worst.likeliest(2))
    weight = float(sum(each[0] for each in strays))
    why = f"saw both {one} and {other}; it leaves its likeliest value {seen.share(weight)}"
    return Objection(seen.p_of(weight, 0, 0), why)


class Table(NamedTuple):
    """This is a contingency table of two parities, one from each part, in one record's runs."""

    covariance: float  # of the parities as signs
    runs: float
    p_value: float  # by Fisher's exact test, if the runs are shots


def tables(
    values: Distribution, split: tuple[Sequence[int], Sequence[int]], is_shots: bool
) -> list[Table]:
    """Returns a table for each pair of parities.

    Two small parts are independent just if all their parities are.
    """
    from scipy.stats import hypergeom

    first, second = (_parities(values, part) for part in split)
    total, weights = values.total, values.weights
    cells = np.array(
        [(a @ weights, b @ weights, (a * b) @ weights) for a, b in product(first, second)]
    )
    odd_a, odd_b, both = cells.T
    covariances = 4 * (both / total - odd_a * odd_b / total**2)
    chances = np.ones(len(cells))
    if is_shots:
        shape = round(total), odd_a.round(), odd_b.round()
        tails = hypergeom.cdf(both.round(), *shape), hypergeom.sf(both.round() - 1, *shape)
        chances = np.minimum(1, 2 * np.minimum(*tails))
    return [Table(abs(c), total, p) for c, p in zip(covariances, chances, strict=True)]


def _parities(values: Distribution, part: Sequence[int]) -> list[np.typing.NDArray[np.float64]]:
    count = len(part)
    few = [*(1 << place for place in range(count)), (1 << count) - 1]
    masks = range(1, 1 << count) if count <= _ALL_PARITIES_UP_TO else few
    keys = gather_bits(values.keys, part).tolist()
    return [np.array([(key & mask).bit_count() & 1 for key in keys], float) for mask in masks]
