"""Exact results must be the reference's: the probabilities, and the state up to a global phase."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from qdiff import qasm, reference
from qdiff.config.options import Options
from qdiff.ir.distribution import side_by_side
from qdiff.ir.matrices import state_distance
from qdiff.oracles import exports, scripts
from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected
from qdiff.workers import Route
from qdiff_adapters.protocol import Probabilities

NO_REFERENCE = "there was no reference, and nothing else to compare it with"

# Past this, agreement says too little to be called agreement.
LOOSEST_TOLERANCE = 0.1
_CLOSE_ANYWAY = 1e-3
# An error is looked into if it is past this, and past the allowance of so many operations.
_ROUNDING = 1e-4
_FEW_OPERATIONS = 3


@dataclass(frozen=True)
class Exact(Oracle):
    name = "exact"

    passes: int | None = None  # stops the route's last step early, if it is a pipeline
    dialect: qasm.Dialect = exports.SPECIFICATION  # in which an export is read
    limit: float = math.inf  # on the tolerance, where that is known to be too generous

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        expected = case.expected(options)
        with_state = expected is None or expected.state is not None
        return [Request(case, route, Probabilities(with_state, self.passes))]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        (answer,), expected = answers, case.expected(options)
        if answer.export:
            export = exports.read(answer.export.text, self.dialect)
            if not isinstance(export, Case):
                return answer.verdict("inconclusive", export.message)
            return replace(
                _judge_export(answer, export, expected, self.limit), exported=export.program
            )
        if expected:
            return compare(answer, expected, limit=self.limit)
        figures = {"probabilities": answer.distribution, "tolerance": answer.tolerance}
        return answer.verdict("inconclusive", NO_REFERENCE, unjudged=answer, **figures)

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        return scripts.wrong_outcomes(failure, options, scripts.probabilities)


class State(Exact):
    """Objects where the probabilities are right, and only the phases are not."""

    name = "state"
    shows_in_outcomes = False

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        return scripts.wrong_outcomes(failure, options, scripts.state)


EXACT, STATE = Exact(), State()


def _judge_export(answer: Answer, export: Case, expected: Expected | None, limit: float) -> Verdict:
    if expected is None:
        return answer.verdict("inconclusive", "its meaning needs the reference")
    try:
        meant = exports.meaning(answer, export)
    except reference.EndlessLoop:
        return answer.verdict("differ", "a loop of the export never ends", oracle=EXACT)
    if isinstance(meant, reference.OutOfReach):
        return answer.verdict("limit", f"the export is past the reference's reach: {meant}")
    return compare(answer, expected, meant, limit=limit)


def result_of(answer: Answer) -> Expected:
    return Expected(answer.distribution, answer.state, frozenset())


def compare(
    answer: Answer,
    expected: Expected,
    seen: Expected | None = None,
    allowance: float = 0.0,
    limit: float = math.inf,
) -> Verdict:
    """`seen` stands in for the answer's own result. `allowance` is for the error of `expected`."""
    seen, tolerance = seen or result_of(answer), min(limit, answer.tolerance + allowance)
    ours, theirs = side_by_side(expected.probabilities, seen.probabilities)
    distance, apart = float(np.abs(ours - theirs).sum() / 2), None
    if not (seen.state is None or expected.state is None or seen.state.size != expected.state.size):
        apart = state_distance(expected.state, seen.state)
    figures: dict[str, Any] = {
        "distance": distance,
        "state_distance": apart,
        "tolerance": tolerance,
        "probabilities": seen.probabilities,
        "expected": expected,
    }
    if distance > tolerance:
        message = f"the probabilities are off by {distance:.3g}"
        return answer.verdict("differ", message, oracle=EXACT, **figures)
    if apart is not None and not apart <= tolerance:
        message = f"the probabilities agree, but the state is off by {apart:.3g}"
        assert expected.state is not None and seen.state is not None
        amplitudes = scripts.telling_amplitudes(expected.state, seen.state)
        return answer.verdict("differ", message, oracle=STATE, amplitudes=amplitudes, **figures)
    error, operations = (
        max(distance, apart or 0),
        sum(each.operations for each in answer.reply.sizes[:1]) + 1,
    )
    figures["is_suspect"] = error > max(_ROUNDING, _FEW_OPERATIONS * tolerance / operations)
    if tolerance > LOOSEST_TOLERANCE and error > _CLOSE_ANYWAY:
        message = f"its precision allows an error of {tolerance:.2g} on a circuit of this size"
        return answer.verdict("inconclusive", message, **figures)
    return answer.verdict("agree", **figures)
