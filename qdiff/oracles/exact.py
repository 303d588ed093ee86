"""Exact results must be the reference's: the probabilities, and the state up to a global phase."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from qdiff import qasm, reference
from qdiff.checks import (
    Answer,
    Case,
    Detail,
    Oracle,
    Request,
    ScriptDraft,
    Task,
    Verdict,
    exports,
    failed,
    held,
    untested,
)
from qdiff.ir.distribution import side_by_side
from qdiff.ir.matrices import Amplitudes, state_distance
from qdiff.oracles.state import STATE
from qdiff.reference import Expected
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.outcomes import wrong_outcomes
from qdiff_adapters.protocol import Probabilities

# Past this, agreement says too little to be called agreement.
LOOSEST_TOLERANCE = 0.1
_CLOSE_ANYWAY = 1e-3
# An error is looked into if it is past this, and past the allowance of so many operations.
_ROUNDING = 1e-4
_FEW_OPERATIONS = 3

_Amplitudes = dict[str, tuple[float, float, float, float]]  # as a `Finding` has them


@dataclass(frozen=True, kw_only=True)
class ExactDetail(Detail):
    """This is what came of comparing two exact results."""

    amplitudes: _Amplitudes = field(default_factory=dict)  # of a wrong state

    def finding_fields(self) -> dict[str, Any]:
        return {"amplitudes": self.amplitudes}


@dataclass(frozen=True, kw_only=True)
class ForVote(Detail):
    """This keeps a whole answer that no reference could judge, for other routes to judge."""

    answer: Answer = field(repr=False)


@dataclass(frozen=True)
class Exact(Oracle):
    """This oracle asks for exact probabilities, or reads an export, and compares the meaning."""

    name = "exact"
    depends_on_reading = True

    passes: int | None = None  # stops the route's last step early, if it is a pipeline
    dialect: qasm.Dialect = exports.SPECIFICATION  # in which an export is read
    limit: float = math.inf  # on the tolerance, where that is known to be too generous

    def requests(self, task: Task) -> Sequence[Request]:
        expected = task.case.expected(task.options)
        with_state = expected is None or expected.state is not None
        return [task.request(Probabilities(with_state, self.passes))]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), expected = answers, task.case.expected(task.options)
        if answer.export:
            export = exports.read(answer.export.text, self.dialect)
            if not isinstance(export, Case):
                return untested(answer, Untested.UNREADABLE, export.message)
            verdict = self._judge_export(answer, export, expected)
            return replace(verdict, detail=replace(verdict.detail, exported=export.program))
        if expected:
            return compare(answer, expected, limit=self.limit)
        return left_for_a_vote(
            ForVote(answer=answer, probabilities=answer.distribution, tolerance=answer.tolerance)
        )

    def _judge_export(self, answer: Answer, export: Case, expected: Expected | None) -> Verdict:
        if expected is None:
            return untested(answer, Untested.NO_REFERENCE, "its meaning needs the reference")
        try:
            meant = exports.meaning(answer, export)
        except reference.EndlessLoop:
            return failed(answer, EXACT, "a loop of the export never ends")
        if isinstance(meant, reference.OutOfReach):
            why = f"the export is past the reference's reach: {meant}"
            return untested(answer, Untested.LIMIT, why)
        return compare(answer, expected, meant, limit=self.limit)

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        return wrong_outcomes(failure, task.options, last_lines.probabilities)


EXACT = Exact()


def left_for_a_vote(detail: ForVote) -> Verdict:
    """Returns the verdict on an answer that there was no reference for."""
    why = "there was no reference, and nothing else to compare it with"
    return untested(detail.answer, Untested.NO_REFERENCE, why, detail)


def result_of(answer: Answer) -> Expected:
    """Returns an exact answer in the form in which the reference gives its own."""
    return Expected(answer.distribution, answer.state, frozenset())


def compare(
    answer: Answer,
    expected: Expected,
    seen: Expected | None = None,
    allowance: float = 0.0,
    limit: float = math.inf,
) -> Verdict:
    """Returns the verdict on an exact answer, or on `seen` in place of its result.

    `allowance` is for the error of `expected` itself.
    """
    seen, tolerance = seen or result_of(answer), min(limit, answer.tolerance + allowance)
    ours, theirs = side_by_side(expected.probabilities, seen.probabilities)
    distance, apart = float(np.abs(ours - theirs).sum() / 2), None
    if not (seen.state is None or expected.state is None or seen.state.size != expected.state.size):
        apart = state_distance(expected.state, seen.state)
    detail = ExactDetail(
        distance=distance,
        state_distance=apart,
        tolerance=tolerance,
        probabilities=seen.probabilities,
        expected=expected,
    )
    if distance > tolerance:
        return failed(answer, EXACT, f"the probabilities are off by {distance:.3g}", detail)
    if apart is not None and not apart <= tolerance:
        message = f"the probabilities agree, but the state is off by {apart:.3g}"
        assert expected.state is not None and seen.state is not None
        amplitudes = _listed_amplitudes(expected.state, seen.state)
        return failed(answer, STATE, message, replace(detail, amplitudes=amplitudes))
    operations = sum(each.operations for each in answer.reply.sizes[:1]) + 1
    if detail.error > max(_ROUNDING, _FEW_OPERATIONS * tolerance / operations):
        detail = replace(detail, is_suspect=True)
    if tolerance > LOOSEST_TOLERANCE and detail.error > _CLOSE_ANYWAY:
        message = f"its precision allows an error of {tolerance:.2g} on a circuit of this size"
        return untested(answer, Untested.TOO_COARSE, message, detail)
    return held(answer, detail)


def _listed_amplitudes(right: Amplitudes, seen: Amplitudes) -> _Amplitudes:
    width, listed = right.size.bit_length() - 1, {}
    for index, (ours, theirs) in last_lines.telling_amplitudes(right, seen).items():
        a, b, c, d = (round(e, 12) + 0.0 for e in (ours.real, ours.imag, theirs.real, theirs.imag))
        # A state's index has qubit 0 as its highest digit.
        listed[format(index, f"0{width}b")[::-1]] = a, b, c, d
    return listed
