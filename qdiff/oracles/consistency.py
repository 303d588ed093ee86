"""An operation must agree with itself: its matrix, decomposition, inverse, power and the rest.

The matrices stay in the worker, which says how far apart they are: see `qdiff_adapters/views.py`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from qdiff.config.options import Options
from qdiff.oracles import scripts
from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict
from qdiff.workers import Route
from qdiff_adapters.protocol import Gap, SelfAgreement

# In any entry. Qiskit's synthesis allows 7.1e-5, and PennyLane's equality for 1e-5 of an angle.
_QUERY = SelfAgreement(tolerance=1e-4)


class Consistency(Oracle):
    name = "consistency"
    is_telling = True
    shows_in_outcomes = False

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        return [] if route.simulator else [Request(case, route, _QUERY)]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        (answer,) = answers
        gap = answer.reply.result
        if not isinstance(gap, Gap):
            return answer.verdict("unsupported", "the SDK has one view of these operations")
        if gap.distance <= _QUERY.tolerance:
            return answer.verdict("agree")
        message = f"of {' and '.join(gap.classes)}, {gap.views} disagree: by {gap.distance:.3g}"
        return answer.verdict("differ", message, oracle=self, stage="build", part="build")

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, failure.message.partition(":")[0]

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        def ending(answer: Answer) -> str:
            is_apart = f"sides and not np.allclose(*sides, rtol=0, atol={_QUERY.tolerance})"
            show = 'print(*np.round(sides or [], 4), sep="\\n")\n'
            return scripts.numpy(answer) + show + scripts.fail_if(is_apart, "the two disagree")

        yield scripts.ending_with(ending, failure, _QUERY)


CONSISTENCY = Consistency()
