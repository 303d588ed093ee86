"""This module makes one call to an SDK more than once, and says what came out otherwise."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from qdiff_adapters.interface import Exact, Exported, Native, Samples, Unsupported
from qdiff_adapters.law_messages import (
    REPEATED,
    RESULT,
    Listings,
    NextSeeds,
    Repetition,
    SeedsAlike,
)
from qdiff_adapters.lifter_interface import Lifter
from qdiff_adapters.script import Script

Call = Callable[[Script, Native], Any]  # which gives a listing of its result


def of_step(lifter: Lifter | None, run: Callable[[Script, Native], Any]) -> Call:
    """Returns the call of a step."""
    if not (lifter and lifter.listing):
        raise Unsupported("this adapter cannot list a circuit")
    listing, circuit_of = lifter.listing, lifter.circuit_of

    def call(script: Script, native: Native) -> Any:
        made = run(script, native)
        if isinstance(made, Exported):  # whose names for gates may count on from run to run
            script.do(made.text)
            return ""
        return script.helper(listing)(circuit_of(made))

    return call


def of_exact(simulate: Callable[..., Any]) -> Call:
    """Returns the call of a simulator's `exact`, whose result other oracles judge."""

    def call(script: Script, native: Native) -> str:
        result = simulate(script, native)
        if isinstance(result, Exact):
            script.do(result.values)
        return ""

    return call


def of_sampler(sample: Callable[..., Samples], shots: int, seed: int) -> Call:
    """Returns the call of a simulator's `sample`."""
    return lambda script, native: script.helper(tally)(sample(script, native, shots, seed).values)


def of_estimator(estimate: Callable[[Script, Native], Any], has_seed: bool) -> Call:
    """Returns the call of an estimator. Other oracles judge values that no seed decides."""

    def call(script: Script, native: Native) -> Any:
        values = script.let("values", estimate(script, native))
        return script.helper(_spelled)(values) if has_seed else ""

    return call


def _spelled(values: Any) -> str:
    import numpy as np

    return "\n".join(f"{each:.9f}" for each in np.ravel(values))


def tally(shots: Any) -> Any:
    """Returns the counts, from counts or from a row a shot."""
    from collections import Counter

    rows = shots if hasattr(shots, "items") else ("".join(f"{int(b)}" for b in e) for e in shots)
    return Counter(dict(sorted(Counter(rows).items())))


def first_change(
    script: Script, lifter: Lifter | None, native: Native, call: Call, query: Repetition
) -> Listings:
    """Returns an input that the call changes, or else two results: any that differ."""
    results = []
    if query.is_watched:
        script.watched = []
        if lifter and lifter.listing:
            script.watch("circuit", lifter.circuit_of(native), lifter.listing)
        results.append(script.peek(script.let("made", call(script, native))))
        watched, script.watched = script.watched, None
        for name, before, list_again in watched:
            if script.peek(before) != script.peek(after := list_again()):
                return Listings(name, *script.peek(script.let("sides", (before, after))))
    if query.further_runs:
        again = script.peek(script.function(REPEATED, {}, call, native))
        for _ in range(query.further_runs):
            results.append(again())
            if results[-1] != results[0]:
                break
    return Listings(RESULT, str(results[0]), str(results[-1]))


def seeds_alike(
    script: Script, native: Native, sample: Callable[..., Samples], query: NextSeeds
) -> SeedsAlike:
    def call(script: Script, native: Native, seed: int) -> Any:
        return of_sampler(sample, query.shots, seed)(script, native)

    draw = cache(script.peek(script.function(REPEATED, {"seed": query.seed}, call, native)))
    first = last = draw(query.seed)
    are_equal = True
    if 4 * max(last.values(), default=query.shots) > 3 * query.shots:
        return SeedsAlike(0)
    for count in range(1, query.most_seeds):
        counts = draw(query.seed + count)
        if sum((counts - last).values()) > 1:
            return _equal_in_pairs(draw, query) or SeedsAlike(count)
        last, are_equal = counts, are_equal and counts == first
    return SeedsAlike(query.most_seeds, are_equal)


def _equal_in_pairs(draw: Callable[[int], Any], query: NextSeeds) -> SeedsAlike | None:
    """Looks for seeds whose lowest bits are lost, so that every other one repeats the last."""
    for first in (query.seed, query.seed + 1):
        seeds = range(first, first + 2 * query.most_seeds, 2)
        if all(draw(seed) == draw(seed + 1) for seed in seeds):
            return SeedsAlike(query.most_seeds, True, first)
    return None
