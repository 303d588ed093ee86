"""Where there is no reference, other routes stand in for it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from qdiff.config.options import Options
from qdiff.oracles.answer import Answer, Request, draw
from qdiff.oracles.case import Case
from qdiff.oracles.exact import compare, result_of
from qdiff.oracles.oracle import Oracle
from qdiff.oracles.sampled import compare_shots, shots_for
from qdiff.oracles.verdict import Verdict
from qdiff.workers import Route
from qdiff_adapters.protocol import Probabilities, Shots


def compare_answers(answer: Answer, standard: Answer) -> Verdict:
    """Both are exact."""
    return compare(answer, result_of(standard), allowance=standard.tolerance)


@dataclass(frozen=True)
class AgainstPeers(Oracle):
    """The peers must agree with each other, or reduction could slip to a fault of one of them."""

    name = "exact"

    peers: Sequence[Route]

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        return [Request(case, each, Probabilities(True)) for each in (route, *self.peers)]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        own, standard, *others = answers
        if any(compare_answers(other, standard).status != "agree" for other in others):
            return own.verdict("inconclusive", "its peers do not agree with each other")
        return compare_answers(own, standard)


@dataclass(frozen=True)
class ShotsAgainstPeer(Oracle):
    """Held to the peer's exact result if it gave one, and else to its shots."""

    name = "sampled"

    case: Case
    given: Answer  # by the peer, on that case

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        if isinstance(self.given.request.query, Shots):
            shots = shots_for(None, options)
            return [draw(case, each, shots, options) for each in (route, self.given.route)]
        own = draw(case, route, shots_for(result_of(self.given), options), options)
        return [own] if case is self.case else [own, self.given.request._replace(case=case)]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        own, peer, *_ = *answers, self.given
        is_drawn = isinstance(peer.request.query, Shots)
        return compare_shots(own, peer.distribution if is_drawn else result_of(peer), options)
