"""A probe finds what an input makes a circuit do: its outcomes, and the branches that it takes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from qdiff import reference
from qdiff.inputs.circuits import measured, qubit_names
from qdiff.inputs.listing import Listing
from qdiff.inputs.provenance import trace
from qdiff.inputs.states import State
from qdiff.ir.distribution import Distribution, Weights
from qdiff.ir.matrices import Amplitudes
from qdiff.ir.modifiers import Control, split_controls
from qdiff.reference.branches import Branches
from qdiff.reference.simulator import MAX_AMPLITUDES
from qdiff.suites.conditions import basis_of
from qdiff.suites.simulation import Simulation
from qdiff_adapters.circuit import Gate, If, Operation, While, walk
from qdiff_adapters.circuit.gates import GATES

# Controlled gates whose expansions do not say so.
_OTHER_CONTROLS = {"cu": 1, "rccx": 2, "rc3x": 3}


@dataclass(frozen=True)
class Goal:
    """A goal is something that a test can see happen at a statement."""

    kind: Literal["gate", "classical", "statement"]
    offset: int
    event: str

    @property
    def phrase(self) -> str:
        return "the statement runs" if self.kind == "statement" else self.event


@dataclass(frozen=True)
class Observation:
    """An observation is what one input gave: its outcomes, and its chance of each goal."""

    state: State
    outcomes: Distribution
    chances: Weights  # of each of the probe's goals


class Probe:
    """A probe runs a circuit on inputs, and watches which goals each one reaches.

    Making one may raise OutOfReach.
    """

    def __init__(self, listing: Listing, inputs: Sequence[int], max_qubits: int) -> None:
        traced = trace(listing)
        circuit = measured(traced.circuit)
        self.simulation = Simulation(circuit, inputs, max_qubits)
        names = qubit_names(circuit)
        numbers: dict[Goal, int] = defaultdict(lambda: len(numbers))
        # By the operation's id: its statement's goal, and then its branches' goals.
        self._goals_at: dict[int, list[int]] = {}
        operations = zip(walk(circuit.body), walk(self.simulation.circuit.body), strict=True)
        for (written, run), offset in zip(operations, traced.offsets, strict=False):
            if offset is not None:
                goals = [Goal("statement", offset, "runs"), *_branches(written, offset, names)]
                self._goals_at[id(run)] = [numbers[goal] for goal in goals]
        self.goals = list(numbers)
        # Final measurements are read off, not run.
        self._always = [
            self._goals_at[id(op)][0]
            for op in self.simulation.circuit.body
            if id(op) in self._goals_at
        ]

    def observe(self, states: Sequence[State]) -> Iterator[Observation]:
        """Yields what each input gives, or raises OutOfReach or EndlessLoop."""
        for batch in self.simulation.batches(states):
            yield from self._observe(batch)

    def operators(self, wanted: Collection[int]) -> dict[int, Amplitudes]:
        """Returns, for each of these goals, its operator on the inputs, summed over its visits.

        Raises OutOfReach or EndlessLoop.
        """
        basis, circuit = basis_of(self.simulation), self.simulation.circuit
        count = len(basis)
        if len(wanted) * count**2 > MAX_AMPLITUDES:
            raise reference.OutOfReach(f"{len(wanted):,} branches are too many to solve for")
        found = {goal: np.zeros((count, count), np.complex128) for goal in wanted}

        def watch(operation: Operation, branches: Branches) -> None:
            goals = self._goals_at.get(id(operation), [])
            if not found.keys().isdisjoint(goals):
                for goal, part in zip(goals, _parts(operation, branches), strict=True):
                    if goal in found:
                        rows = part.reshape(-1, count)
                        found[goal] += rows.conj().T @ rows

        reference.responses(circuit, basis, watch)
        return found

    def _observe(self, batch: tuple[State, ...]) -> Iterator[Observation]:
        chances = np.zeros((len(self.goals), len(batch)))
        chances[self._always] = 1

        def watch(operation: Operation, branches: Branches) -> None:
            goals = self._goals_at.get(id(operation), [])
            if len(goals) > 1 or (goals and chances[goals[0]].min() < 1):
                owners = (branches.keys >> self.simulation.circuit.num_bits).astype(np.int64)
                for goal, weights in zip(goals, _weights(operation, branches), strict=True):
                    # A statement that runs several times counts by its likeliest time.
                    here = np.bincount(owners, weights, len(batch))
                    np.maximum(chances[goal], here, out=chances[goal])

        return map(Observation, batch, self.simulation.run(batch, watch), chances.T)


def controls_of(gate: Gate) -> tuple[Control, ...]:
    """Returns a gate's controls: those of its modifiers, and those that its name stands for."""
    controls, bare = split_controls(gate)
    if bare.definition:
        return controls
    kind, own = GATES[bare.name], _OTHER_CONTROLS.get(bare.name, 0)
    match kind.expansion(*bare.params) if kind.expansion else None:
        case [Gate(modifiers=modifiers)]:
            own = sum(modifier.is_control for modifier in modifiers)
    return controls + tuple((qubit, 1) for qubit in bare.qubits[:own])


def _branches(operation: Operation, offset: int, names: Sequence[str]) -> list[Goal]:
    if isinstance(operation, If | While):
        return [Goal("classical", offset, f"the condition {how}") for how in ("holds", "fails")]
    if not isinstance(operation, Gate) or not (controls := controls_of(operation)):
        return []
    call = f"{operation.name} {', '.join(names[qubit] for qubit in operation.qubits)}"
    events = ["fires", *(f"is held back by {names[qubit]}" for qubit, _ in controls)]
    return [Goal("gate", offset, f"{call} {event}") for event in events]


def _weights(operation: Operation, branches: Branches) -> Iterator[Weights]:
    """Yields, for each goal of the operation in turn, each branch's share in it."""
    whole = branches.weights()
    yield whole
    if isinstance(operation, If | While):
        holds = branches.satisfy(operation.condition)
        yield from (whole * holds, whole * ~holds)
    elif isinstance(operation, Gate):
        parts = _by_controls(operation, branches.states)
        yield from (Branches(branches.keys, part).weights() for part in parts)


def _parts(operation: Operation, branches: Branches) -> Iterator[Amplitudes]:
    """Yields what `_weights` does, but as the amplitudes themselves."""
    states = branches.states
    yield states
    if isinstance(operation, If | While):
        holds = branches.satisfy(operation.condition)
        yield from (states[holds], states[~holds])
    elif isinstance(operation, Gate):
        yield from _by_controls(operation, states)


def _by_controls(gate: Gate, states: Amplitudes) -> Iterator[Amplitudes]:
    """Yields the amplitudes on which the gate acts, and then those that each control holds back.

    A control holds the gate back only where all the others would let it act.
    """
    if not (controls := controls_of(gate)):
        return
    for odd_one in (None, *(qubit for qubit, _ in controls)):
        index: list[int | slice] = [slice(None)] * states.ndim
        for qubit, value in controls:
            index[qubit + 1] = value ^ (qubit == odd_one)
        yield states[tuple(index)]
