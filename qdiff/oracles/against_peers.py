"""Where there is no reference, an exact result must be that of other routes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from qdiff.checks import Answer, Oracle, Request, Task, Verdict, untested
from qdiff.oracles.exact import compare, result_of
from qdiff.results.status import Untested
from qdiff.workers import Route
from qdiff_adapters.protocol import Probabilities


@dataclass(frozen=True)
class AgainstPeers(Oracle):
    """This oracle holds a route to its peers.

    The peers must agree with each other, or reduction could slip to a fault of one of them.
    """

    name = "exact"

    peers: Sequence[Route]

    def requests(self, task: Task) -> Sequence[Request]:
        return [Request(task.case, each, Probabilities(True)) for each in (task.route, *self.peers)]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        own, standard, *others = answers
        if not all(_held_to(standard, other).has_held for other in others):
            return untested(own, Untested.UNDECIDED, "its peers do not agree with each other")
        return _held_to(standard, own)


def _held_to(standard: Answer, answer: Answer) -> Verdict:
    return compare(answer, result_of(standard), allowance=standard.tolerance)
