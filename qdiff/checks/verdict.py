"""A verdict is the end of a check: held, failed, or untested with a reason."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from qdiff.checks.answer import Answer
from qdiff.checks.case import Case
from qdiff.config.options import Options
from qdiff.ir.distribution import Distribution, label
from qdiff.qasm import Program
from qdiff.reference import Expected
from qdiff.results.model import Novelty, Outcome
from qdiff.results.status import Ending, Failed, Held, Status, Untested, status_of
from qdiff.stats import Evidence
from qdiff.workers import Route
from qdiff_adapters.protocol import Stage

if TYPE_CHECKING:
    from qdiff.checks.oracle import Oracle


class Place(NamedTuple):
    """A place says where on a route something went wrong, as far as that is known."""

    stage: Stage | None = None
    part: str | None = None
    raised_in: str | None = None  # as "TYPE in FILE:FUNCTION", or how the process died

    @property
    def error_type(self) -> str:
        """This is the name of the error that was raised there, if one was."""
        return (self.raised_in or "").partition(" in ")[0]


@dataclass(frozen=True, kw_only=True)
class Detail:
    """A detail is what an oracle measured. It subclasses this for whatever else it must keep."""

    distance: float | None = None  # total variation; on a device, Hellinger's distance
    state_distance: float | None = None  # up to a global phase
    tolerance: float | None = None
    expected: Expected | None = field(default=None, repr=False)
    probabilities: Distribution | None = field(default=None, repr=False)
    counts: Distribution | None = field(default=None, repr=False)
    # How far each value is from the right one, where the values are exact.
    gaps: NDArray[Any] | None = field(default=None, repr=False, compare=False)
    exported: Program | None = field(default=None, repr=False)  # the export whose meaning it judged
    method: str | None = None  # the reference that judged, if no state vector did
    evidence: Evidence | None = None  # of a failure that may be chance
    # The error is within the tolerance, but more than a few operations could account for.
    is_suspect: bool = False
    # Of a user's own call: the estimator that makes the same call, and its `:simulator`.
    stands_for: tuple[str, str] = ("", "")

    @property
    def error(self) -> float:
        """The error is the larger of the two distances."""
        return max(self.distance or 0.0, self.state_distance or 0.0)

    @property
    def visible_error(self) -> float:
        """This is how plain the difference is to see. Reduction keeps it from fading."""
        return self.error

    @property
    def observed(self) -> Distribution | None:
        """These are the outcomes that the route gave, exact or drawn."""
        return self.probabilities or self.counts

    def result_fields(self) -> dict[str, Any]:
        """Returns what it adds to the `Result` of its check."""
        figures = {
            "distance": self.distance,
            "state_distance": self.state_distance,
            "tolerance": self.tolerance,
        }
        finite = {name: e for name, e in figures.items() if e is not None and math.isfinite(e)}
        return {**finite, "method": self.method} if self.method else finite

    def finding_fields(self) -> dict[str, Any]:
        """Returns what it adds to the `Finding` of a failure."""
        return {}


NO_DETAIL = Detail()
NO_PLACE = Place()


@dataclass(frozen=True)
class Verdict:
    """A verdict says how one check ended. `held`, `failed` and `untested` make one."""

    ending: Ending
    message: str
    case: Case = field(repr=False)
    route: Route  # of an export that is read again, the half that was judged
    backend: Route  # the route that was asked for
    answer: Answer | None = field(default=None, repr=False)  # without its bulky result
    asked: Oracle | None = None  # whose question it was
    oracle: Oracle | None = None  # which one objects
    place: Place = NO_PLACE
    detail: Detail = NO_DETAIL
    companions: tuple[Detail, ...] = ()  # from other checks that share its line of the report
    notes: tuple[str, ...] = ()
    variant: str | None = None  # what tells its line from the route's own
    values: tuple[str, ...] = ()  # the observables or gradient that it is about, as in `Case.asked`
    culprits: tuple[str, ...] | None = None  # operations without which it would have held
    novelty: Novelty | None = None  # how it is new, where the route failed before too
    # Of a failure: the circuit's own state, its outcomes and the user's values are right there.
    is_incidental: bool = False

    @property
    def status(self) -> Status:
        return status_of(self.ending)

    @property
    def has_held(self) -> bool:
        return isinstance(self.ending, Held)

    @property
    def is_wide(self) -> bool:
        """This says whether the oracle that was asked is one for wide circuits."""
        return bool(self.asked and self.asked.is_wide)

    @property
    def has_failed(self) -> bool:
        return isinstance(self.ending, Failed)

    @property
    def is_judged(self) -> bool:
        return not isinstance(self.ending, Untested)

    @property
    def ran(self) -> Case:
        """This is what was sent: the case, or a circuit that the oracle derived from it."""
        return self.answer.case if self.answer else self.case

    @property
    def died(self) -> bool:
        """This says whether the worker died or hung."""
        return bool(self.answer and self.answer.reply.died)

    @property
    def symptom(self) -> tuple[str, ...]:
        return self.oracle.symptom(self) if self.oracle else (self.status,)

    @property
    def is_of_any_step(self) -> bool:
        return bool(self.oracle and self.oracle.is_of_any_step(self))

    @property
    def message_tells_cause(self) -> bool:
        return bool(self.oracle and self.oracle.message_tells_cause)

    def noting(self, *notes: str) -> Verdict:
        """Returns the verdict with these notes added."""
        return replace(self, notes=(*self.notes, *notes))

    def at(self, stage: Stage, part: str) -> Verdict:
        """Returns the verdict with the fault placed in this stage and part."""
        return replace(self, place=self.place._replace(stage=stage, part=part))

    def standard(self, options: Options) -> Expected | None:
        """Returns what it was compared with, or else what the reference says."""
        return self.detail.expected or self.ran.expected(options)

    def worst_outcomes(self, options: Options, count: int) -> list[Outcome]:
        """Returns the outcomes in which the result is furthest off."""
        observed = self.detail.observed
        standard = observed and self.standard(options)
        if not (observed and standard) or observed.width != standard.probabilities.width:
            return []
        scale = 1.0 if self.detail.probabilities else 1 / observed.total
        keys = np.union1d(standard.probabilities.keys, observed.keys)
        right = standard.probabilities.at(keys)
        seen = np.nan_to_num(observed.at(keys) * scale, posinf=0, neginf=0)
        # Rounded, so that noise in the last digits does not reorder equal gaps.
        order = np.lexsort((-right.round(12), -np.abs(right - seen).round(12)))[:count]
        return [
            Outcome(label(self.ran.circuit, int(key)), round(ours, 12), round(theirs, 12))
            for key, ours, theirs in zip(
                keys[order], right[order].tolist(), seen[order].tolist(), strict=True
            )
            if max(ours, theirs) > 1e-12
        ]


def held(answer: Answer, detail: Detail = NO_DETAIL) -> Verdict:
    """Returns the verdict that the answer was judged, and is right."""
    return _verdict(Held.AGREED, "", answer, None, NO_PLACE, detail)


def failed(
    answer: Answer,
    oracle: Oracle,
    message: str,
    detail: Detail = NO_DETAIL,
    place: Place = NO_PLACE,
    how: Failed = Failed.WRONG,
) -> Verdict:
    """Returns the verdict that the oracle objects to the answer."""
    return _verdict(how, message, answer, oracle, place, detail)


def untested(
    answer: Answer,
    reason: Untested,
    message: str,
    detail: Detail = NO_DETAIL,
    place: Place = NO_PLACE,
) -> Verdict:
    """Returns the verdict that the answer could not be judged."""
    return _verdict(reason, message, answer, None, place, detail)


def _verdict(
    ending: Ending,
    message: str,
    answer: Answer,
    oracle: Oracle | None,
    place: Place,
    detail: Detail,
) -> Verdict:
    return Verdict(
        ending,
        message,
        answer.case,
        answer.route,
        backend=answer.route,
        answer=answer.without_tally(),
        oracle=oracle,
        place=place if place.part else place._replace(part=answer.stand_in),
        detail=detail,
        notes=answer.notes,
    )
