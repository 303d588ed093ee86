"""A route must bear out a claim that the user's circuit makes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from qdiff import stats
from qdiff.assertions import outcomes
from qdiff.assertions.instrumentation import Instrumented
from qdiff.assertions.outcomes import Objection, Seen, Table
from qdiff.assertions.sites import NotCheckable, Site, Start
from qdiff.checks import (
    Answer,
    Case,
    Detail,
    Oracle,
    Request,
    Task,
    Verdict,
    draw,
    failed,
    held,
    untested,
)
from qdiff.config.options import Options
from qdiff.devices.jobs import PlannedJob
from qdiff.ir.distribution import IMPOSSIBLE, Distribution
from qdiff.results.status import Untested
from qdiff_adapters.protocol import Probabilities

NOT_REACHED = "no run reached it"
_CORRELATED = 1e-6  # the p-value from which shots bear out entanglement
_COVARIANCE_ROUNDING = 1e-7
# A covariance of this many standard errors is all but never missed at that level.
_PLAIN = 12
# A shift of d in total variation moves a covariance of signs by at most 6 d.
_SHIFT = 6
_FEWEST_SHOTS = 200  # of one record, for entanglement to be looked for in it


class Undecided(Exception):
    """This says why the outcomes neither bear a claim out nor refute it."""

    def __init__(self, message: str, reason: Untested = Untested.UNDECIDED) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True, eq=False)
class Asserted(Oracle):
    """This oracle runs the circuits that check one claim, at one place and from one input."""

    name = "assertion"

    site: Site
    start: Start
    circuits: Sequence[Instrumented]
    cases: Sequence[Case]  # one for each
    is_true: bool | None  # by the reference, if it could tell
    shots: int | None = None  # None asks for exact results
    noise: float = 0.0  # the share of a device's shots that may meet a fault
    filtered: PlannedJob | None = None  # the job, if a calibration filters its shots
    is_uncalibrated: bool = False  # a device, of whose noise nothing is known

    def for_device(self, planned: PlannedJob, tolerance: float | None) -> Asserted:
        """Returns this oracle for a device, with its shots and its allowance for noise.

        A Hellinger distance of H allows a share of 1 − (1 − H²)² to be forbidden outcomes.
        """
        if planned.calibration:
            return replace(self, shots=planned.shots, filtered=planned)
        survival = planned.survival if tolerance is None else (1 - tolerance**2) ** 2
        noise = 0.0 if survival is None else 1 - survival
        return replace(self, shots=planned.shots, noise=noise, is_uncalibrated=survival is None)

    def requests(self, task: Task) -> Sequence[Request]:
        if self.shots:
            return [draw(each, task.route, self.shots, task.options) for each in self.cases]
        return [Request(each, task.route, Probabilities(with_state=False)) for each in self.cases]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        first, slack = answers[0], self.noise + max(each.tolerance for each in answers)
        found, judge = [each.distribution for each in answers], self
        if self.filtered and (calibration := self.filtered.calibration):
            pairs = [calibration.filtered(self.filtered.job, each) for each in found]
            found, slack = [each[0] for each in pairs], max(each[1] for each in pairs)
            judge = replace(self, shots=None)  # the threshold allows for the shots' scatter
        try:
            p_value, why = judge.objection(found, slack, task.options)
        except Undecided as error:
            return untested(first, error.reason, str(error))
        except NotCheckable as error:
            return untested(first, Untested.NOT_APPLICABLE, str(error))
        if p_value >= stats.FLAG_LEVEL:
            return held(first)
        if self.is_uncalibrated:
            why += ", and the device states no error rates"
            return untested(first, Untested.UNDECIDED, why)
        evidence = (
            stats.Evidence(p_value, None, None, self.name, self.shots) if self.shots else None
        )
        return failed(first, self, why, Detail(evidence=evidence))

    def objection(self, found: Sequence[Distribution], slack: float, options: Options) -> Objection:
        """Returns what speaks against the claim in these outcomes. Raises Undecided."""
        seen = [self._reached(*pair, slack) for pair in zip(self.circuits, found, strict=True)]
        if self.circuits[0].are_flags:
            raised = seen[0].joint.total - float(seen[0].values.at(np.zeros(1, np.int64))[0])
            result = Objection(seen[0].p_of(raised, 0, 0), f"it fails {seen[0].share(raised)}")
        elif self.site.claim.kind == "separable":
            result = self._correlated(seen)
        elif self.site.claim.kind == "entangled":
            result = self._uncorrelated(seen, options)
        else:
            result = outcomes.objection(self.site, self.start, seen[0])
        if result.p_value >= stats.FLAG_LEVEL and seen[0].slack >= 0.5:
            raise Undecided("noise or rounding could hide a failure in half the runs that get here")
        return result

    def _reached(self, circuit: Instrumented, found: Distribution, slack: float) -> Seen:
        joint = found
        if circuit.has_reached_bit:
            is_reached = (found.keys >> found.width - 1).astype(np.bool_)
            joint = Distribution(found.width, found.keys[is_reached], found.weights[is_reached])
            joint = joint.select(range(found.width - 1))
        if joint.total <= IMPOSSIBLE:
            raise Undecided(NOT_REACHED, Untested.NOT_REACHED)
        return Seen(joint, circuit.width, bool(self.shots), slack * found.total / joint.total)

    def _tables(self, seen: Sequence[Seen]) -> dict[tuple[int, int], list[Table]]:
        """Returns the tables of all the bases, by record and split."""
        found: dict[tuple[int, int], list[Table]] = {}
        for each in seen:
            for record, values in each.by_record().items():
                for number, split in enumerate(self.site.splits):
                    own = outcomes.tables(values, split, each.is_shots)
                    found.setdefault((record, number), []).extend(own)
        return found

    def _p_of_independence(self, tables: Sequence[Table], seen: Seen) -> float:
        drift = _SHIFT * seen.slack * seen.joint.total
        strong = [e for e in tables if e.covariance > _COVARIANCE_ROUNDING + drift / e.runs]
        if not seen.is_shots:
            return float(not any(each.runs > IMPOSSIBLE for each in strong))
        return min([1.0, *(len(tables) * each.p_value for each in strong)])

    def _correlated(self, seen: Sequence[Seen]) -> Objection:
        tables = [table for each in self._tables(seen).values() for table in each]
        most = max(tables, key=lambda each: (-each.p_value, each.covariance * each.runs))
        why = f"the parts are correlated in some basis, with a covariance of {most.covariance:.3g}"
        return Objection(self._p_of_independence(tables, seen[0]), why)

    def _uncorrelated(self, seen: Sequence[Seen], options: Options) -> Objection:
        """Objects to a claim of entanglement if the parts show no correlation.

        Shots cannot rule out weak entanglement, so the reference says what they must show.
        """
        least = _FEWEST_SHOTS if self.shots else IMPOSSIBLE
        judged = {k: e for k, e in self._tables(seen).items() if max(t.runs for t in e) >= least}
        blank = [k for k, e in judged.items() if self._p_of_independence(e, seen[0]) >= _CORRELATED]
        why = f"the parts are not correlated in any of {len(seen)} bases"
        if not judged:
            raise Undecided("too few shots share their bits to show a correlation")
        if not blank:
            return Objection()
        expected = [each.expected(options) for each in self.cases]
        if self.is_true is False:
            return Objection(0.0, why)
        if all(expected):
            pairs = zip(self.circuits, expected, strict=True)
            ideal = [
                self._reached(c, e.probabilities, 0)._replace(is_shots=False) for c, e in pairs if e
            ]
            due, drift = self._tables(ideal), 2 * _SHIFT * seen[0].slack
            for table in (table for key in blank for table in due.get(key, ())):
                error = _PLAIN / (table.runs * self.shots) ** 0.5 if self.shots else 1e-6
                if table.covariance > error + drift / table.runs:
                    return Objection(0.0, why)
        raise Undecided(f"{why}, but they may be entangled too weakly for these to show")
