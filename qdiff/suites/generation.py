"""This module writes a suite from a trusted circuit.

It takes basis inputs as Quito does, and searches as QuanFuzz does.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import numpy as np

from qdiff import reference
from qdiff._errors import UsageError
from qdiff.inputs.states import LETTERS, State
from qdiff.ir.distribution import Distribution
from qdiff.suites.conditions import DEAD, Condition, best_input, solve
from qdiff.suites.coverage import MAX_INPUTS, SEEN, basis_inputs, goals_seen, possible, seen
from qdiff.suites.probe import Goal, Observation, Probe
from qdiff.suites.suite import DEFAULT_SHOTS, Suite, SuiteTest
from qdiff_adapters.circuit import Gate

CRITERIA = ("input", "output", "input-output", "branch")
STATES = ("basis", "superposed", "entangled")
MAX_PROBABILITIES = 1_000_000  # in one suite
_MAX_SHOTS = 1_000_000
_ROUNDING = 1e-18
# Basis inputs cannot show a wrong phase early in a circuit, so some of each other kind go in too.
_OF_EACH_KIND = 4
_MOST_SOUGHT = 4096  # outcomes at a time
_PARENTS = 4
_CHILDREN = 32
_PATIENCE = 12  # rounds of the search without progress
_MOST_ROUNDS = 400
_SEARCH_WORK = 2**31  # amplitudes times operations


@dataclass(frozen=True)
class Aims:
    """These say what a generated suite is to cover, and with what."""

    until: Collection[str]  # of input, output, input-output and branch
    states: str = "entangled"  # or superposed, or basis: the most general kind to use
    max_tests: int = 300
    seed: int = 0
    conditions: Sequence[Condition] = ()  # on the outcomes, each for one test to meet


@dataclass(frozen=True)
class Generated:
    """This is a generated suite, with notes on it and the goals that no input can reach."""

    suite: Suite
    notes: list[str]
    dead: Sequence[Goal]
    remarks: Sequence[str]  # on the conditions


def generate_suite(probe: Probe, inputs: tuple[int, ...], aims: Aims) -> Generated:
    """Returns a suite that meets the aims as far as it can. Raises OutOfReach or EndlessLoop."""
    draft, notes = _Draft(probe, aims), list[str]()
    remarks = [draft.solve_for(each) for each in aims.conditions]
    everything = 1 << len(inputs)
    wants_inputs = "input" in aims.until or "input-output" in aims.until
    all_fit = wants_inputs and everything <= aims.max_tests
    spare = aims.max_tests - everything if all_fit else aims.max_tests // 2
    for observation in probe.observe(_general_states(aims, len(inputs), draft.rng)[:spare]):
        draft.add(observation)
    room = aims.max_tests - len(draft.tests)
    listed = basis_inputs(probe, aims.seed, room if wants_inputs else MAX_INPUTS)
    # Where they cannot all be had, the search has the first claim on a quarter of the room.
    waiting = draft.rng.sample(listed, len(listed) // 4) if wants_inputs and not all_fit else []
    for observation in probe.observe(sorted(set(listed) - set(waiting), key=_generality)):
        draft.consider(observation, always=wants_inputs)
    draft.search()
    dead = draft.solve_for_goals(notes)
    draft.give_shots_to_rare_outcomes()
    for observation in probe.observe(waiting):
        draft.add(observation)
    taken = sum(state.is_basis for state in draft.tests) if wants_inputs else len(listed)
    if taken < everything:
        notes.append(f"{taken:,} of the {everything:,} basis inputs were sampled")
    if len(draft.tests) >= aims.max_tests and draft.is_short:
        notes.append(f"it stopped at --max-tests {aims.max_tests}")
    tests = sorted(draft.tests.values(), key=lambda test: _generality(test.state))
    named = [replace(test, name=f"test {number}") for number, test in enumerate(tests, 1)]
    return Generated(Suite(inputs, named), notes, dead, remarks)


def _generality(state: State) -> tuple[bool, bool, str]:
    return bool(state.gates), not state.is_basis, state.label


def _general_states(aims: Aims, width: int, rng: Random) -> list[State]:
    if aims.states == "basis" or not width:
        return []
    superposed = [State.random(rng, width, "+-rl") for _ in range(_OF_EACH_KIND)]
    if aims.states == "superposed":
        return superposed
    entangled = [_entangled(width, rng) for _ in range(_OF_EACH_KIND)]
    return [state for pair in zip(entangled, superposed, strict=True) for state in pair]


def _entangled(width: int, rng: Random) -> State:
    state = State.generic(rng, width)
    links = (Gate("cx", pair) for pair in pairwise(rng.sample(range(width), width)))
    return replace(state, gates=(*state.gates, *links))


class _Draft:
    def __init__(self, probe: Probe, aims: Aims) -> None:
        self.rng = Random(aims.seed)
        self.tests: dict[State, SuiteTest] = {}
        self._probe, self._aims = probe, aims
        self._missing_goals = np.full(len(probe.goals), "branch" in aims.until)
        self._seen_outputs: set[int] = set()
        # Each outcome that is known to be possible but is not yet seen, with its likeliest input.
        self._missing_outputs: dict[int, tuple[float, Observation]] = {}
        self._parents: list[Observation] = []
        self._size = 0

    @property
    def is_short(self) -> bool:
        return bool(self._missing_outputs) or bool(self._missing_goals.any())

    def add(self, observation: Observation, shots: int = DEFAULT_SHOTS) -> None:
        state, outcomes = observation.state, observation.outcomes
        if state not in self.tests and len(self.tests) >= self._aims.max_tests:
            return
        if state.is_basis and "input-output" in self._aims.until:
            shots = max(shots, _shots_to_see(outcomes.at(np.array(sorted(possible(outcomes))))))
        kept = outcomes.weights > _ROUNDING
        if state in self.tests:
            shots = max(shots, self.tests[state].shots)
        else:
            self._size += int(kept.sum())
        if self._size > MAX_PROBABILITIES:
            raise UsageError(
                f"refused: the suite would hold more than {MAX_PROBABILITIES:,} probabilities; "
                "try fewer --max-tests, --states basis, or fewer --inputs"
            )
        expect = Distribution(outcomes.width, outcomes.keys[kept], outcomes.weights[kept])
        self.tests[state] = SuiteTest("", state, expect, shots=shots)
        self._missing_goals &= ~goals_seen(observation, shots)
        for key in seen(outcomes, shots):
            self._seen_outputs.add(key)
            self._missing_outputs.pop(key, None)
        self._note_outputs(observation)

    def consider(self, observation: Observation, always: bool = False) -> None:
        """Takes an input that shows something new, and remembers one that comes close."""
        self._note_outputs(observation)
        new_output = not self._missing_outputs.keys().isdisjoint(
            seen(observation.outcomes, DEFAULT_SHOTS)
        )
        new_goal = (self._missing_goals & goals_seen(observation, DEFAULT_SHOTS)).any()
        if always or new_output or new_goal:
            self.add(observation)
        # The newcomer goes first, so that among equals the search keeps moving.
        ranked = sorted([observation, *self._parents], key=self._promise, reverse=True)
        self._parents = ranked[:_PARENTS]

    def _note_outputs(self, observation: Observation) -> None:
        if "output" not in self._aims.until:
            return
        outcomes = observation.outcomes
        keys = sorted(possible(outcomes) - self._seen_outputs)[:_MOST_SOUGHT]
        for key, weight in zip(keys, outcomes.at(np.array(keys)), strict=True):
            has_room = key in self._missing_outputs or len(self._missing_outputs) < _MOST_SOUGHT
            if has_room and weight > self._missing_outputs.get(key, (0.0,))[0]:
                self._missing_outputs[key] = weight, observation

    def _promise(self, observation: Observation) -> float:
        outcomes = observation.outcomes
        keys = np.array(list(self._missing_outputs), dtype=outcomes.keys.dtype)
        near = observation.chances[self._missing_goals].sum() + outcomes.at(keys).sum()
        return round(float(near), 14)

    def search(self) -> None:
        """Mutates the inputs that come closest to what is missing, while that gets anywhere."""
        circuit, width = self._probe.simulation.circuit, len(self._probe.simulation.inputs)
        affordable = _SEARCH_WORK // (_CHILDREN * circuit.size) >> circuit.num_qubits
        if not width:
            return
        idle = 0
        for _ in range(min(_MOST_ROUNDS, affordable)):
            if not self.is_short or idle >= _PATIENCE or len(self.tests) >= self._aims.max_tests:
                return
            count, best = len(self.tests), max(map(self._promise, self._parents))
            parents = self.rng.choices(self._parents, k=_CHILDREN)
            children = [self._mutated(parent.state) for parent in parents]
            if self._aims.states != "basis":  # it gives every reachable goal some probability
                children[0] = State.random(self.rng, width, "+-rl")
            for observation in self._probe.observe(children):
                self.consider(observation)
            gained = len(self.tests) > count or self._promise(self._parents[0]) > 1.01 * best
            idle = 0 if gained else idle + 1

    def solve_for_goals(self, notes: list[str]) -> list[Goal]:
        """Adds the best input for each branch that is still missing, and gives the dead ones."""
        missing, dead = np.flatnonzero(self._missing_goals).tolist(), []
        try:
            operators = self._probe.operators(missing) if missing else {}
        except reference.OutOfReach as error:
            notes.append(f"the missing branches were not solved for: {error}")
            return []
        for goal, operator in operators.items():
            if not self._missing_goals[goal]:
                continue
            state, chance = best_input(operator, basis_only=self._aims.states != "entangled")
            if chance < DEAD:
                dead.append(self._probe.goals[goal])
                self._missing_goals[goal] = False
                continue
            (observation,) = self._probe.observe([state])
            if (reached := observation.chances[goal]) * _MAX_SHOTS >= SEEN:
                self.add(observation, max(DEFAULT_SHOTS, _shots_to_see([reached])))
        never_run = {goal.offset for goal in dead if goal.kind == "statement"}
        return [goal for goal in dead if goal.kind == "statement" or goal.offset not in never_run]

    def solve_for(self, condition: Condition) -> str:
        """Adds an input that meets the condition, and says how that went."""
        states = solve(self._probe.simulation, condition, self._aims.seed)
        for observation in self._probe.observe(states or []):
            if condition.holds(observation.outcomes):
                self.add(observation)
                is_taken = observation.state in self.tests
                return f"--reach {condition.text}: " + (
                    "a test meets it" if is_taken else "no room"
                )
        why = "no input can meet it" if states is None else "no input was found, nor ruled out"
        return f"--reach {condition.text}: {why}"

    def _mutated(self, state: State) -> State:
        rng, width = self.rng, len(state.label)
        if self._aims.states == "entangled" and width > 1 and rng.random() < 0.1:
            return replace(
                state, gates=(*state.gates, Gate("cx", tuple(rng.sample(range(width), 2))))
            )
        letters = "01" if self._aims.states == "basis" else "01" + LETTERS
        for _ in range(rng.choice((1, 1, 2, 3))):
            state = state.with_letter(rng.randrange(width), rng.choice(letters))
        return state

    def give_shots_to_rare_outcomes(self) -> None:
        for key, (weight, observation) in list(self._missing_outputs.items()):
            if key in self._missing_outputs and weight * _MAX_SHOTS >= SEEN:
                self.add(observation, _shots_to_see([weight]))


def _shots_to_see(weights: Iterable[float]) -> int:
    """Returns enough shots to see the rarest outcome that can be afforded."""
    needed = (math.floor(SEEN / weight) + 1 for weight in weights)
    return max((shots for shots in needed if shots <= _MAX_SHOTS), default=1)
