"""An operation must agree with itself: its matrix, decomposition, inverse, power and the rest.

The matrices stay in the worker, which says how far apart they are: see `qdiff_adapters/views.py`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from qdiff.checks import (
    Answer,
    Law,
    Place,
    Request,
    ScriptDraft,
    Task,
    Verdict,
    failed,
    held,
    untested,
)
from qdiff.checks.oracle import WRONG
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff_adapters.protocol import Gap, SelfAgreement

# In any entry. Qiskit's synthesis allows 7.1e-5, and PennyLane's equality for 1e-5 of an angle.
_QUERY = SelfAgreement(tolerance=1e-4)


@dataclass(frozen=True)
class Consistency(Law):
    """This law needs no simulator, so it is asked on an SDK's plain route alone."""

    name = "consistency"
    fault = "operation that disagrees with itself"
    order = 30
    message_tells_cause = True
    shows_in_outcomes = False

    classes: tuple[str, ...] = ()  # if any, just their matrices and definitions are compared

    def applies(self, task: Task) -> bool:
        """The gates of a circuit with channels have their views all the same."""
        return not (task.route.steps or task.options.asked.noise)

    def requests(self, task: Task) -> Sequence[Request]:
        return [] if task.route.simulator else [task.request(_QUERY._replace(classes=self.classes))]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,) = answers
        gap = answer.reply.result
        if not isinstance(gap, Gap):
            why = "the SDK has one view of these operations"
            return untested(answer, Untested.NOT_APPLICABLE, why)
        if gap.distance <= _QUERY.tolerance:
            return held(answer)
        message = f"{_what_disagrees(gap)}: by {gap.distance:.3g}"
        return failed(answer, self, message, place=Place("build", "build"))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        gap = failure.answer and failure.answer.reply.result
        assert isinstance(gap, Gap)
        return failure.status, _what_disagrees(gap)

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        yield ending_with(_both_views, rerun(failure, _QUERY._replace(classes=self.classes)))


def _what_disagrees(gap: Gap) -> str:
    return f"of {' and '.join(gap.classes)}, {gap.views} disagree"


def _both_views(answer: Answer) -> str:
    return (
        f"{last_lines.numpy(answer)}if sides:\n"
        f"    assert np.allclose(*sides, rtol=0, atol={_QUERY.tolerance}), "
        f'f"{WRONG}: these two should be equal:\\n{{np.round(sides, 4)}}"\n'
    )
