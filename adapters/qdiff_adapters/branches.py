"""This module gets exact results for dynamic circuits, which the SDKs only sample.

The SDK's simulator evolves the state between measurements, and the SDK's own conditions decide
the branches. This module only follows each outcome, and keeps the books.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Union

import numpy as np

from qdiff_adapters.interface import Outcomes, TooLarge

Records = Mapping[Any, int]  # the last value written under each key; absent if there is none

_NEGLIGIBLE = 1e-14
_MAX_CALLS = 2_000
_MAX_AMPLITUDES = 2**24


class Apply(NamedTuple):
    """This move applies an SDK's unitary operation.

    Place 0 is the most significant digit of a state's index.
    """

    operation: Any
    places: Sequence[int]


class Collapse(NamedTuple):
    """This move measures a qubit, resets it, or does both."""

    place: int
    record: Hashable | None  # None for a bare reset
    reset: bool = False
    inverted: bool = False  # the opposite of what was found is recorded


class Assign(NamedTuple):
    """This move sets a record to a value that is computed from the others."""

    record: Hashable
    value: Callable[[Records], Any]


class Choose(NamedTuple):
    """This move takes one of two lists of moves, by a test of the records."""

    test: Callable[[Records], Any]
    then: Sequence[Move]
    otherwise: Sequence[Move] = ()


class Repeat(NamedTuple):
    """This move repeats its body while `test` holds."""

    test: Callable[[Records], Any]
    body: Sequence[Move]


Move = Union[Apply, Collapse, Assign, Choose, Repeat]


class _Branch(NamedTuple):
    records: Records
    state: Any  # its squared norm is the branch's probability


def split_final(moves: Sequence[Move]) -> tuple[list[Move], list[Collapse]]:
    """Splits off the measurements that can wait until the end.

    Returns the rest, and those in order.
    """
    busy_places: set[int] = set()
    busy_records: set[Hashable] = set()
    rest: list[Move] = []
    final: list[Collapse] = []
    for index in reversed(range(len(moves))):
        move = moves[index]
        if isinstance(move, Apply):
            busy_places.update(move.places)
        elif not isinstance(move, Collapse):
            return [*moves[: index + 1], *reversed(rest)], final[::-1]
        elif move.reset or move.place in busy_places or move.record in busy_records:
            busy_places.add(move.place)
            busy_records.add(move.record)
        else:
            final.append(move)
            continue
        rest.append(move)
    return rest[::-1], final[::-1]


def count_dynamic(moves: Sequence[Move]) -> int:
    """Returns the count for `Size.dynamic`: the moves before the end that are not unitary."""

    def count(inner: Sequence[Move]) -> int:
        total = 0
        for move in inner:
            total += not isinstance(move, Apply)
            if isinstance(move, Choose):
                total += count(move.then) + count(move.otherwise)
            elif isinstance(move, Repeat):
                total += 4 * count(move.body)  # a guess at the rounds
        return total

    return count(split_final(moves)[0])


def follow(
    moves: Sequence[Move],
    num_places: int,
    evolve: Callable[[list[Any], Any], Any],
    bits: Mapping[int, Hashable],
) -> Outcomes:
    """Returns the exact probabilities of the bits, by following every branch of the moves.

    `evolve(operations, state)` is the SDK's simulator, on a flat state of norm 1.

    `bits` gives the record that holds each bit at the end.
    """
    start = np.zeros(1 << num_places, dtype=complex)
    start[0] = 1
    rest, final = split_final(moves)
    last = {collapse.record: collapse for collapse in final}
    read = sorted({collapse.place for collapse in last.values()})
    unread = tuple(place for place in range(num_places) if place not in read)
    probabilities: dict[int, float] = defaultdict(float)
    for records, state in _Follower(evolve).run(rest, [_Branch({}, start)]):
        weights = (np.abs(state) ** 2).reshape((2,) * num_places).sum(axis=unread).reshape(-1)
        indices = np.flatnonzero(~(weights < _NEGLIGIBLE))  # a NaN is kept, to be reported
        keys = np.zeros(len(indices), dtype=object)
        for bit, record in bits.items():
            if record in last:
                digits = indices >> (len(read) - 1 - read.index(last[record].place)) & 1
                keys |= (digits ^ last[record].inverted).astype(object) << bit
            else:
                keys |= records.get(record, 0) << bit
        for key, weight in zip(keys.tolist(), weights[indices].tolist()):
            probabilities[key] += weight
    return Outcomes(probabilities)


class _Follower:
    def __init__(self, evolve: Callable[[list[Any], Any], Any]) -> None:
        self._evolve = evolve
        self._calls = 0

    def run(self, moves: Sequence[Move], branches: list[_Branch]) -> list[_Branch]:
        waiting: list[Any] = []
        for move in moves:
            if isinstance(move, Apply):
                waiting.append(move.operation)
                continue
            branches, waiting = self._evolved(waiting, branches), []
            branches = _merged(self._step(move, branches))
        return self._evolved(waiting, branches)

    def _evolved(self, operations: list[Any], branches: list[_Branch]) -> list[_Branch]:
        if not operations or not branches:
            return branches
        self._spend(len(branches) * (1 + len(branches[0].state) * len(operations) // 2**20))
        evolved = []
        for records, state in branches:
            norm = np.linalg.norm(state)
            after = np.asarray(self._evolve(operations, state / norm), dtype=complex)
            evolved.append(_Branch(records, norm * after.reshape(-1)))
        return evolved

    def _step(self, move: Move, branches: list[_Branch]) -> list[_Branch]:
        if isinstance(move, Collapse):
            if len(branches) > _MAX_CALLS or sum(len(b.state) for b in branches) > _MAX_AMPLITUDES:
                raise TooLarge("its measurements have too many outcomes to follow")
            return [part for branch in branches for part in _collapsed(branch, move)]
        if isinstance(move, Assign):
            return [_Branch({**r, move.record: int(move.value(r))}, state) for r, state in branches]
        if isinstance(move, Choose):
            taken, passed = _parted(branches, move.test)
            return self.run(move.then, taken) + self.run(move.otherwise, passed)
        assert isinstance(move, Repeat)
        done: list[_Branch] = []
        while branches:
            self._spend(1)
            again, leaving = _parted(branches, move.test)
            done = _merged(done + leaving)
            branches = self.run(move.body, again)
        return done

    def _spend(self, calls: int) -> None:
        self._calls += calls
        if self._calls > _MAX_CALLS:
            raise TooLarge("its measurements have too many outcomes to follow")


def _parted(
    branches: list[_Branch], test: Callable[[Records], Any]
) -> tuple[list[_Branch], list[_Branch]]:
    parts: tuple[list[_Branch], list[_Branch]] = ([], [])
    for branch in branches:
        parts[not test(branch.records)].append(branch)
    return parts


def _collapsed(branch: _Branch, move: Collapse) -> list[_Branch]:
    halves = branch.state.reshape(1 << move.place, 2, -1)
    parts = []
    for found in (0, 1):
        if np.linalg.norm(halves[:, found]) ** 2 < _NEGLIGIBLE:
            continue
        state = np.zeros_like(halves)
        state[:, 0 if move.reset else found] = halves[:, found]
        written = {} if move.record is None else {move.record: found ^ move.inverted}
        parts.append(_Branch({**branch.records, **written}, state.reshape(-1)))
    return parts


def _merged(branches: list[_Branch]) -> list[_Branch]:
    """Returns the same mixture in as few branches as it needs."""
    groups: dict[frozenset[tuple[Hashable, int]], list[_Branch]] = defaultdict(list)
    for branch in branches:
        groups[frozenset(branch.records.items())].append(branch)
    merged = []
    for group in groups.values():
        states = np.array([branch.state for branch in group]) if len(group) > 1 else None
        if states is None or not np.isfinite(states).all():
            merged += group
            continue
        weights, mix = np.linalg.eigh(states @ states.conj().T)
        kept = mix[:, weights > _NEGLIGIBLE].conj().T @ states
        merged += [_Branch(group[0].records, state) for state in kept]
    return merged
