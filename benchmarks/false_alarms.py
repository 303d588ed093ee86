"""False alarms and power of sampled verdicts, by simulation through `qdiff.stats.decide`.

Exits 1 if a false alarm is confirmed, or if planned shots fall short of the stated power.
"""

from __future__ import annotations

import argparse
import itertools
import sys
import time
from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from qdiff import stats
from qdiff.ir.distribution import Distribution

WIDTHS = (1, 2, 3, 5, 8, 10, 14)
SHOTS = (32, 128, 1024, 8192, 65536)
# How many times the first sample's shots the second gets; 0 stands for exact probabilities.
MODES = {"exact": 0, "two equal": 1, "two, 1:16": 16}

rng = np.random.default_rng(0)


def normalised(weights: ArrayLike) -> Distribution:
    dense = np.asarray(weights, dtype=np.float64)
    keys = np.flatnonzero(dense)
    return Distribution((len(dense) - 1).bit_length(), keys, dense[keys] / dense.sum())


def uniform(width: int) -> Distribution:
    return normalised(np.ones(2**width))


def ghz(width: int) -> Distribution:
    return Distribution.of(width, {0: 0.5, 2**width - 1: 0.5})


def porter_thomas(width: int) -> Distribution:
    return normalised(rng.exponential(size=2**width))


def skewed(width: int) -> Distribution:
    return normalised(rng.lognormal(sigma=4, size=2**width))


def very_rare(width: int) -> Distribution:
    weights = 10 ** rng.uniform(-9, -2, size=2**width) / 2**width
    weights[rng.integers(2**width)] = 1
    return normalised(weights)


FAMILIES = (uniform, ghz, porter_thomas, skewed, very_rare)


def reverse_bits(source: Distribution) -> Distribution:
    return source.select(range(source.width - 1, -1, -1))


def flip_bit(source: Distribution) -> Distribution:
    """Bit 0 is flipped in 2% of shots."""
    keys = np.append(source.keys, source.keys ^ 1)
    return Distribution.collect(source.width, keys, np.outer([0.98, 0.02], source.weights).ravel())


def bias_bit(source: Distribution) -> Distribution:
    """Outcomes with bit 0 set gain 10% and the others lose it: an even bit becomes 55:45."""
    weights = source.weights * np.where(source.keys & 1, 1.1, 0.9)
    return Distribution(source.width, source.keys, weights / weights.sum())


def spread(source: Distribution, difference: float) -> Distribution:
    """The hardest shape for a total variation: every outcome moves, up or down at random."""
    order = rng.permutation(len(source.keys))
    rising = np.zeros(len(order), dtype=bool)
    rising[order[: max(1, int(source.weights[order].cumsum().searchsorted(0.5)))]] = True
    mass = source.weights[rising].sum()
    factors = np.where(rising, 1 + difference / mass, 1 - difference / (1 - mass))
    return Distribution(source.width, source.keys, source.weights * factors)


def draw(source: Distribution, shots: int) -> Distribution:
    counts = rng.multinomial(shots, source.weights).astype(np.float64)
    return Distribution(source.width, source.keys[counts > 0], counts[counts > 0])


def judge(
    truth: Distribution, actual: Distribution, shots: int, ratio: int, comparisons: int
) -> tuple[float, bool]:
    """The first stage's p-value, and the verdict."""
    p_values = []

    def measure(count: int, attempt: int) -> stats.Evidence:
        sample = draw(actual, count)
        if ratio:
            evidence = stats.compare_samples(sample, draw(truth, ratio * count))
        else:
            evidence = stats.compare_to_exact(sample, truth)
        p_values.append(evidence.p_value)
        return evidence

    differs = stats.decide(measure, shots, comparisons).differs
    return p_values[0], differs


def row(*cells: object) -> None:
    print(f"{cells[0]:<36}" + "".join(f"{cell:>13}" for cell in cells[1:]), flush=True)


def false_alarms(comparisons: int) -> int:
    cases = itertools.cycle(itertools.product(WIDTHS, SHOTS, FAMILIES, MODES))
    tallies: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros(4, dtype=int))
    for width, shots, family, mode in itertools.islice(cases, comparisons):
        truth = family(width)
        p_value, differs = judge(truth, truth, shots, MODES[mode], comparisons)
        for group in (mode, "all"):
            tallies[group] += [1, p_value < 0.05, p_value < stats.FLAG_LEVEL, differs]
    row("Equal distributions", "comparisons", "p < 0.05", "flagged", "confirmed")
    for group in (*MODES, "all"):
        row(group, *tallies[group])
    return int(tallies["all"][-1])


def power(trials: int, comparisons: int) -> None:
    faults: list[tuple[str, Callable[[int], Distribution], Callable[[Distribution], Distribution]]]
    faults = [
        ("bit reversal, random", porter_thomas, reverse_bits),
        ("2% bit flip, GHZ", ghz, flip_bit),
        ("10% bias of a bit, random", porter_thomas, bias_bit),
        ("2% bit flip, random", porter_thomas, flip_bit),
    ]
    row("Confirmed at 8,192 shots", *MODES)
    for (name, family, fault), width in itertools.product(faults, (5, 10, 14)):
        truths = [family(width) for _ in range(trials)]
        shares = [
            np.mean([judge(truth, fault(truth), 8192, ratio, comparisons)[1] for truth in truths])
            for ratio in MODES.values()
        ]
        row(f"{name}, {width} bits", *(f"{share:.1%}" for share in shares))


def planned_power(trials: int, comparisons: int) -> float:
    """Prints a table, and returns the lowest power in it."""
    row("Planned for a difference of 0.02", "shots", "pooled share", "confirmed")
    lowest = 1.0
    cases = [(ghz, 5, 0), (uniform, 5, 0), (porter_thomas, 5, 0), (skewed, 8, 0)]
    cases += [(uniform, 10, 0), (porter_thomas, 10, 0), (ghz, 5, 1), (uniform, 5, 1)]
    for family, width, ratio in cases:
        truth = family(width)
        shots = stats.plan_shots(0.02, None if ratio else truth)
        verdicts = [
            judge(truth, spread(truth, 0.02), shots, ratio, comparisons)[1] for _ in range(trials)
        ]
        share = float(np.mean(verdicts))
        name = f"{family.__name__}, {width} bits, {'two samples' if ratio else 'exact'}"
        row(name, shots, f"{stats.pooled_share(shots, truth):.4f}", f"{share:.1%}")
        lowest = min(lowest, share)
    return lowest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--comparisons", type=int, default=100_000)
    comparisons = parser.parse_args().comparisons
    confirmed = false_alarms(comparisons)
    print()
    power(200, comparisons)
    print()
    lowest = planned_power(1000, comparisons)
    print(f"\n{time.process_time():.0f} s of processor time")
    return int(confirmed > 0 or lowest < stats.POWER)


if __name__ == "__main__":
    sys.exit(main())
