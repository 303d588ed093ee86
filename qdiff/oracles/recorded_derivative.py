"""The derivative that a program got must be what finite differences of the reference give."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qdiff import reference
from qdiff.checks import Answer, Case, Detail, Oracle, Place, Task, Verdict, failed, held, untested
from qdiff.checks.returned_values import due
from qdiff.results.status import Untested
from qdiff.workers import lifted
from qdiff_adapters.recorded_calls import Derivative, Difference

_ROUNDING = 1e-14  # that one gate adds to a state
_COARSEST = 1e-3  # of the derivative's size: a tolerance past this would show little


class _Share(NamedTuple):
    """This is what the reference says of one circuit's share."""

    value: float
    doubt: float  # how far the differences themselves may be off
    size: float  # about the most that such a share could be


class RecordedDerivative(Oracle):
    """This oracle runs shifted copies of each circuit, and extrapolates from two steps."""

    name = "derivative"
    fault = "wrong derivative"
    shows_in_outcomes = False

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,) = answers
        result = answer.reply.result
        assert isinstance(result, Derivative)
        try:
            right, doubt, size = map(sum, zip(*map(_share, result.shares), strict=True))
        except reference.OutOfReach as error:
            return untested(answer, Untested.OUT_OF_REACH, str(error))
        right, size = right + result.classical, size + abs(result.classical)
        gap, tolerance = abs(result.value - right), doubt + result.error * size
        detail = Detail(distance=gap, tolerance=tolerance)
        if doubt > _COARSEST * size:
            why = "its values change too sharply for finite differences"
            return untested(answer, Untested.TOO_COARSE, why, detail)
        if not gap <= tolerance:
            message = f"{result.name} should be {right:.7g}, but is {result.value:.7g}"
            return failed(answer, self, message, detail, Place("simulate", answer.reply.part))
        if tolerance > _COARSEST * size:
            why = f"its precision allows an error of {tolerance:.2g} here"
            return untested(answer, Untested.TOO_COARSE, why, detail)
        return held(answer, detail)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        assert failure.answer and isinstance(failure.answer.reply.result, Derivative)
        return failure.status, self.name, failure.answer.reply.result.name


def _share(difference: Difference) -> _Share:
    """Raises OutOfReach."""
    weights = [np.frombuffer(each, dtype=np.complex128) for each in difference.weights]
    coarse = fine = rounding = size = 0.0
    for copy in difference.copies:
        case = Case.of(lifted.decode(copy.circuit))
        reference.check_reach(case.written)
        pairs = [(w, due(case, each)) for w, each in zip(weights, copy.returned, strict=True)]
        value = sum(float((w @ right.numbers).real) for w, right in pairs)
        size = sum(float(np.abs(w).max()) * right.scale for w, right in pairs)
        coarse, fine = coarse + copy.coarse * value, fine + copy.fine * value
        rounding += abs(copy.coarse + copy.fine) * size * _ROUNDING * (case.written.size + 10)
    # Richardson's extrapolation takes out the error of second order, which the gap then bounds.
    return _Share((4 * fine - coarse) / 3, abs(fine - coarse) + rounding, size * difference.pace)


RECORDED_DERIVATIVE = RecordedDerivative()
