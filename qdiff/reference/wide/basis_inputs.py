"""This module compares two circuits on basis inputs, while their states stay in small clusters."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

import numpy as np

from qdiff.reference.simulator import OutOfReach
from qdiff.reference.wide.clusters import Clusters
from qdiff.reference.wide.cones import EIGENSTATES
from qdiff.reference.wide.sides import Difference, Judgement, Side, difference_of

_BASIS_INPUTS = 48
_CLUSTER_RUNS = 100_000


def by_clusters(first: Side, second: Side, tolerance: float, rng: Random) -> Judgement | None:
    """Returns what basis inputs show of the two sides, or None if they entangle too much."""
    count = len(first.inputs)
    # Mostly ones, and mostly zeros, carry further than even odds do.
    odds = [0.0, 1.0, *islice(cycle([0.5, 0.8, 0.5, 0.2]), _BASIS_INPUTS - 2)] if count else [0.0]
    inputs = ["".join("1" if rng.random() < each else "0" for _ in range(count)) for each in odds]
    ours, rest = _run(first, inputs)
    if rest:
        return None
    theirs, rest = _run(second, inputs)
    allowed = tolerance + 2 * (ours.error + theirs.error)
    where = f"inputs other than {len(inputs)} basis states" if count else ""
    pairs = list(zip(first.observables, second.observables, strict=True))
    singles = [(a[0], b[0]) for a, b in pairs if a and b]
    if allowed > 0.1 or any(bool(a) != bool(b) for a, b in pairs):
        return None
    if not rest:
        for (qubit, letter), (other, _) in singles:
            right, seen = ours.bloch(qubit)[letter], theirs.bloch(other)[letter]
            if len(wrong := np.flatnonzero(abs(right - seen) > allowed)):
                at = wrong[0]
                found = difference_of(first, inputs[at], ((qubit, letter),), right[at], seen[at])
                return Judgement("product states", found)
    is_sure = all(min(abs(ours.bloch(qubit)["Z"])) > 1 - allowed for (qubit, _), _ in singles)
    ends = {qubit: other for (qubit, _), (other, _) in singles}
    if is_sure and first.ends is None and not rest:
        return Judgement("product states", None, where, misses_only_other_inputs=True)
    used = {*first.inputs, *(qubit for gate in first.circuit.gates for qubit in gate.qubits)}
    is_whole = len(ends) == len({*ends.values()}) and used <= ends.keys()
    states = ours.singles() if is_whole and (is_sure or first.ends is not None) else None
    if states is None:
        unseen = "more than one qubit at a time"
        return None if rest else Judgement("product states", unseen=unseen)
    back = _undone(second, {other: states[qubit] for qubit, other in ends.items()}, rest)
    overlaps = back.overlaps(theirs)
    found_apart = _apart(inputs, overlaps, allowed + 2 * back.error, first.ends is not None)
    return Judgement("product states", found_apart, where, misses_only_other_inputs=True)


_Step = tuple[np.ndarray, tuple[int, ...]]


def _run(side: Side, inputs: Sequence[str]) -> tuple[Clusters, list[_Step]]:
    """Runs a side while its clusters stay small, and returns them with the steps that are left."""
    pairs, starts = side.circuit.pairs, [side.start(each) for each in inputs]
    if len(pairs.runs) > _CLUSTER_RUNS:
        raise OutOfReach
    rows = ([EIGENSTATES[e.get(q, "0")][3] for e in starts] for q in range(pairs.num_qubits))
    state = Clusters([np.array(each, dtype=np.complex128) for each in rows])
    steps: list[_Step] = [(run.matrix, (a, b)) for a, b, run in pairs.runs]
    steps += [(matrix, (qubit,)) for qubit, matrix in enumerate(pairs.last)]
    for done, (matrix, qubits) in enumerate(steps):
        try:
            state.apply(matrix, *qubits)
        except OutOfReach:
            return state, steps[done:]
    return state, []


def _undone(side: Side, ends: dict[int, np.ndarray], steps: list[_Step]) -> Clusters:
    """Returns the state that the steps would turn into `ends`.

    A fault entangles what follows it. Run back from the right answer, that part stays simple.
    """
    zero = np.tile(np.array([1, 0j]), (len(next(iter(ends.values()))), 1))
    state = Clusters([ends.get(qubit, zero) for qubit in range(side.circuit.num_qubits)])
    for matrix, qubits in reversed(steps):
        state.apply(matrix.conj().T, *qubits)
    return state


def _apart(
    inputs: Sequence[str], overlaps: np.ndarray, allowed: float, has_phase: bool
) -> Difference | None:
    for letters, size in zip(inputs, abs(overlaps).tolist(), strict=True):
        if 1 - size > allowed:
            return Difference(letters, f"the outputs overlap by only {size:.3g}", 1 - size)
    for letters, ratio in zip(inputs, (overlaps / overlaps[0]).tolist(), strict=True):
        if has_phase and abs(ratio - 1) > 10 * allowed:
            message = f"the output's phase moves by {np.angle(ratio):.3g} against that of |0...0>"
            return Difference(letters, message, abs(ratio - 1))
    return None
