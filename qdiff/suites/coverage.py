"""This module measures what a suite exercises: Quito's three measures, and the branches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from qdiff import reference
from qdiff.inputs.listing import Line, Listing
from qdiff.inputs.states import State
from qdiff.ir.distribution import IMPOSSIBLE, Distribution
from qdiff.suites.probe import Observation, Probe
from qdiff.suites.suite import Suite

# A test sees what its shots would show this often on average, and so all but 0.7% of the time.
SEEN = 5

MAX_INPUTS = 4096
_MAX_WORK = 2**29  # amplitudes times operations, in listing the inputs
_MAX_AMPLITUDES = 2**22
_MAX_OUTCOMES = 2**20
_FEWEST_SAMPLED = 4


@dataclass(frozen=True)
class Measure:
    """A measure counts how many things of one kind a suite covers, and how many there are."""

    covered: int
    total: int
    is_estimate: bool = False  # the total is from a sample of the inputs


@dataclass(frozen=True)
class Gap:
    """A gap is a line of the program, with what no test has seen happen there."""

    line: Line
    missed: Sequence[str]


@dataclass(frozen=True)
class Coverage:
    """This is how much of a circuit a suite exercises."""

    measures: dict[str, Measure]
    gaps: Sequence[Gap]
    sampled_inputs: int | None  # None if all were listed


def seen(outcomes: Distribution, shots: int) -> set[int]:
    return set(outcomes.keys[outcomes.weights * shots >= SEEN].tolist())


def possible(outcomes: Distribution) -> set[int]:
    keys = outcomes.keys[outcomes.weights > IMPOSSIBLE]
    if len(keys) > _MAX_OUTCOMES:
        raise reference.OutOfReach(f"one input has {len(keys):,} outcomes, too many to list")
    return set(keys.tolist())


def basis_inputs(probe: Probe, seed: int, most: int = MAX_INPUTS) -> list[State]:
    """Returns all the basis inputs if they are few enough, and else a sample."""
    circuit, count = probe.simulation.circuit, len(probe.simulation.inputs)
    affordable = min(_MAX_WORK // circuit.size, _MAX_AMPLITUDES) >> circuit.num_qubits
    most = min(most, max(_FEWEST_SAMPLED, affordable))
    values = range(1 << count)
    chosen = values if len(values) <= most else sorted(Random(seed).sample(values, most))
    return [State.basis(value, count) for value in chosen]


def measure_coverage(listing: Listing, probe: Probe, suite: Suite, seed: int) -> Coverage:
    """Returns what the suite covers, or raises OutOfReach or EndlessLoop."""
    reached = np.zeros(len(probe.goals), dtype=np.bool_)
    outputs: set[int] = set()
    pairs: dict[State, set[int]] = defaultdict(set)
    pairs_possible: dict[State, int] = {}
    valid: set[int] = set()
    observations = probe.observe([test.state for test in suite.tests])
    for test, observation in zip(suite.tests, observations, strict=True):
        reached |= goals_seen(observation, test.shots)
        shown = seen(observation.outcomes, test.shots)
        outputs |= shown
        valid |= possible(observation.outcomes)
        if test.state.is_basis:
            pairs[test.state] |= shown
            pairs_possible[test.state] = len(possible(observation.outcomes))

    listed, everything = basis_inputs(probe, seed), 1 << len(suite.inputs)
    sizes = {}
    for state, outcomes in zip(listed, probe.simulation.distributions(listed), strict=True):
        valid |= (keys := possible(outcomes))
        sizes[state] = len(keys)
    is_sample = len(listed) < everything
    known = sizes | pairs_possible
    guessed = round((everything - len(known)) * sum(sizes.values()) / len(sizes))

    def of_kind(kind: str) -> Measure:
        hits = [hit for goal, hit in zip(probe.goals, reached, strict=True) if goal.kind == kind]
        return Measure(int(sum(hits)), len(hits))

    measures = {
        "input": Measure(len(pairs), everything),
        "output": Measure(len(outputs), len(valid), is_sample),
        "input-output": Measure(
            sum(map(len, pairs.values())), sum(known.values()) + guessed, len(known) < everything
        ),
        "gate branch": of_kind("gate"),
        "classical branch": of_kind("classical"),
    }
    return Coverage(measures, _gaps(listing, probe, reached), len(listed) if is_sample else None)


def combined(parts: Sequence[Coverage]) -> Coverage:
    """Adds up the coverage of the circuits that each set of a program's `input` values makes."""
    measures = {
        name: Measure(
            sum(each.measures[name].covered for each in parts),
            sum(each.measures[name].total for each in parts),
            any(each.measures[name].is_estimate for each in parts),
        )
        for name in parts[0].measures
    }
    gaps = {(gap.line, *gap.missed): gap for each in parts for gap in each.gaps}
    return Coverage(measures, list(gaps.values()), parts[0].sampled_inputs)


def goals_seen(observation: Observation, shots: int) -> np.typing.NDArray[np.bool_]:
    return observation.chances * shots >= SEEN


def _gaps(listing: Listing, probe: Probe, reached: Iterable[np.bool_]) -> list[Gap]:
    missed = [goal for goal, hit in zip(probe.goals, reached, strict=True) if not hit]
    idle = {goal.offset for goal in missed if goal.kind == "statement"}
    by_line: dict[Line, dict[str, None]] = defaultdict(dict)
    for goal in sorted(missed, key=lambda goal: goal.offset):
        if goal.kind == "statement" or goal.offset not in idle:
            by_line[listing.line_at(goal.offset).shown][goal.phrase] = None
    return [Gap(line, list(events)) for line, events in by_line.items()]
