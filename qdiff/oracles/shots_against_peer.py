"""Where there is no reference, shots must fit what another route gave."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from qdiff.checks import Answer, Case, Oracle, Request, Task, Verdict, draw
from qdiff.oracles.exact import result_of
from qdiff.oracles.sampled import compare_shots, shots_for
from qdiff_adapters.protocol import Shots


@dataclass(frozen=True)
class ShotsAgainstPeer(Oracle):
    """The shots are held to the peer's exact result if it gave one, and else to its shots."""

    name = "sampled"

    case: Case
    given: Answer  # by the peer, on that case

    def requests(self, task: Task) -> Sequence[Request]:
        case, route, options, _ = task
        if isinstance(self.given.request.query, Shots):
            shots = shots_for(None, options)
            return [draw(case, each, shots, options) for each in (route, self.given.route)]
        own = draw(case, route, shots_for(result_of(self.given), options), options)
        return [own] if case is self.case else [own, self.given.request._replace(case=case)]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        own, peer, *_ = *answers, self.given
        is_drawn = isinstance(peer.request.query, Shots)
        return compare_shots(own, peer.distribution if is_drawn else result_of(peer), task.options)
