"""A cover chooses the circuits for one route, so that the route is judged on each of their traits.

It chooses in rounds. What a refusal or a failure has left open is tried on other circuits in the
next. It knows nothing of other routes, so a shard chooses for a route what a whole run does.
"""

from __future__ import annotations

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

Outcome = Literal["held", "failed", "untested"]

# How many circuits each round tries for a trait. Some routes refuse nearly every circuit.
_TRIES = (1, 1, 1, 3, 12, math.inf)
ROUNDS = len(_TRIES)
_ROUNDS_FOR_DETAILS = 2
# A failure may hide another, so it covers nothing. But a route may fail on a trait everywhere.
_MOST_FAILURES = 2


class Candidate(NamedTuple):
    """A candidate is a circuit that the route could be given."""

    name: str
    traits: frozenset[str]
    cost: float
    details: frozenset[str] = frozenset()  # those of its traits that are not worth a long search
    has_met_bug: bool = False  # so it is no way round a failure
    is_preferred: bool = True  # any other is taken only for what these cannot bring


class Cover:
    """A cover holds which traits one route has still to be judged on."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self.unchosen = {each.name: each for each in candidates}
        self.open = set[str]().union(*(each.traits for each in self.unchosen.values()))
        self._features = set[str]().union(*(e.traits - e.details for e in self.unchosen.values()))
        self.has_held = False  # on any circuit
        self._waiting: dict[str, Candidate] = {}
        self._failures: Counter[str] = Counter()

    def choose(self, round_number: int, required: Sequence[str] = ()) -> list[str]:
        """Returns the circuits of a round, counted from 0, with the required ones first."""
        if round_number >= _ROUNDS_FOR_DETAILS:
            self.open &= self._features
        wanted, chosen = dict.fromkeys(self.open, _TRIES[round_number]), []

        def take(name: str) -> None:
            candidate = self._waiting[name] = self.unchosen.pop(name)
            chosen.append(name)
            for trait in wanted.keys() & candidate.traits:
                wanted[trait] -= 1
                if not wanted[trait]:
                    del wanted[trait]

        def rank(each: Candidate) -> tuple[bool, float, str]:
            brought = wanted.keys() & each.traits
            if each.has_met_bug:
                brought -= self._failures.keys() | each.details
            return not each.is_preferred, -len(brought) / each.cost, each.name

        for name in required:
            if name in self.unchosen:
                take(name)
        useful = (each for each in self.unchosen.values() if not self.open.isdisjoint(each.traits))
        queue = sorted(map(rank, useful))
        # A circuit's worth only falls as others are taken, so it is worked out again at its turn.
        while queue and wanted:
            stale = heapq.heappop(queue)
            fresh = rank(self.unchosen[stale[-1]])
            if fresh[1] and fresh == stale:
                take(fresh[-1])
            elif fresh[1]:
                heapq.heappush(queue, fresh)
        return chosen

    def learn(self, name: str, outcome: Outcome) -> None:
        """Takes in how a chosen circuit did."""
        traits = self._waiting.pop(name).traits & self.open
        if outcome == "held":
            self.open -= traits
            self.has_held = True
        elif outcome == "failed":
            self._failures.update(traits)
            self.open -= {each for each in traits if self._failures[each] >= _MOST_FAILURES}
