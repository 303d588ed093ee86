"""A noisy device must not differ by more than its own error rates explain."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from qdiff import stats
from qdiff.config.options import Options
from qdiff.ir.distribution import Distribution
from qdiff.oracles import scripts
from qdiff.oracles.answer import Answer, Request, draw
from qdiff.oracles.case import Case
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.stated import Stated
from qdiff.oracles.verdict import Verdict
from qdiff.stats.allowance import hellinger_bound, least_hellinger
from qdiff.workers import Route

NO_REFERENCE = "there was no reference; --variants compares equivalent circuits with each other"

# Only a reason to draw again: with few shots for its outcomes, any device looks too far off.
_FLAG_RISK = 0.2


@dataclass(frozen=True)
class OnDevice(Oracle):
    """A device's shots are held to the reference, or to what a test states."""

    name = "sampled"

    shots: int
    stated: Stated | None

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        return [draw(case, route, self.shots, options)]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        (answer,) = answers
        if self.stated:
            return self.compare(answer, self.stated.nearest(answer.distribution), options)
        if expected := case.expected(options):
            return self.compare(answer, expected.probabilities, options)
        return answer.verdict("inconclusive", NO_REFERENCE, counts=answer.distribution)

    def compare(self, answer: Answer, ideal: Distribution, options: Options) -> Verdict:
        raise NotImplementedError


@dataclass(frozen=True)
class WithinNoise(OnDevice):
    survival: float | None  # the least share of shots that meet no fault

    def compare(self, answer: Answer, ideal: Distribution, options: Options) -> Verdict:
        counts, bound = answer.distribution, options.tolerance
        if bound is None and self.survival is not None:
            bound = hellinger_bound(ideal, self.survival)
        distance = stats.hellinger(counts, ideal)
        figures: dict[str, Any] = {"counts": counts, "distance": distance, "tolerance": bound}
        if bound is not None and bound >= hellinger_bound(ideal, 0.0):
            why = "no result could be further off than the bound"
            return answer.verdict("inconclusive", why, **figures)
        risk = stats.RUN_FALSE_ALARM_RISK / options.comparisons if answer.earlier else _FLAG_RISK
        first = (answer.earlier or answer).distribution
        if least_hellinger(ideal, first, counts, risk) <= (bound or 0.0):
            return answer.verdict("agree", **figures)
        if bound is None:
            why = "it has no calibration: give its error rates in the configuration, or --tolerance"
            return answer.verdict("inconclusive", why, **figures)
        # The confidence bound has spent the risk already.
        evidence = stats.Evidence(0.0, None, None, "bound", answer.tally.shots)
        why = f"it is off by a Hellinger distance of {distance:.3g}, where {bound:.3g} is allowed"
        return answer.verdict("differ", why, oracle=self, evidence=evidence, **figures)

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        expected = failure.standard(options)
        if expected and failure.counts and failure.tolerance is not None:
            limit = (failure.tolerance + (failure.distance or 0)) / 2
            shots = scripts.script_shots(int(failure.counts.total), options)
            yield scripts.ending_with(
                lambda answer: scripts.hellinger(answer, expected, limit), failure, shots
            )
