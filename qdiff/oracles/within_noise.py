"""A noisy device must not differ by more than its own error rates explain."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from qdiff import stats
from qdiff.checks import (
    Answer,
    Detail,
    Oracle,
    Request,
    ScriptDraft,
    Task,
    Verdict,
    draw,
    failed,
    held,
    untested,
)
from qdiff.config.options import Options
from qdiff.ir.distribution import Distribution
from qdiff.oracles.stated import Stated
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun, script_shots
from qdiff.stats.allowance import hellinger_bound, least_hellinger

NO_REFERENCE = "there was no reference; --variants compares equivalent circuits with each other"

# Only a reason to draw again: with few shots for its outcomes, any device looks too far off.
_FLAG_RISK = 0.2


@dataclass(frozen=True)
class WithinNoise(Oracle):
    """This oracle holds a device's shots to the reference, or to what a test states."""

    name = "sampled"

    shots: int
    stated: Stated | None
    survival: float | None  # the least share of shots that meet no fault

    def requests(self, task: Task) -> Sequence[Request]:
        return [draw(task.case, task.route, self.shots, task.options)]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), counts = answers, answers[0].distribution
        if self.stated:
            return self.compare(answer, self.stated.nearest(counts), task.options)
        if expected := task.case.expected(task.options):
            return self.compare(answer, expected.probabilities, task.options)
        return untested(answer, Untested.NO_REFERENCE, NO_REFERENCE, Detail(counts=counts))

    def compare(self, answer: Answer, ideal: Distribution, options: Options) -> Verdict:
        """Returns the verdict on the shots, given what a device without noise would give."""
        counts, bound = answer.distribution, options.on_devices.tolerance
        if bound is None and self.survival is not None:
            bound = hellinger_bound(ideal, self.survival)
        distance = stats.hellinger(counts, ideal)
        detail = Detail(counts=counts, distance=distance, tolerance=bound)
        if bound is not None and bound >= hellinger_bound(ideal, 0.0):
            why = "no result could be further off than the bound"
            return untested(answer, Untested.TOO_COARSE, why, detail)
        risk = (
            stats.RUN_FALSE_ALARM_RISK / options.effort.comparisons
            if answer.earlier
            else _FLAG_RISK
        )
        first = (answer.earlier or answer).distribution
        if least_hellinger(ideal, first, counts, risk) <= (bound or 0.0):
            return held(answer, detail)
        if bound is None:
            why = "it has no calibration: give its error rates in the configuration, or --tolerance"
            return untested(answer, Untested.UNDECIDED, why, detail)
        # The confidence bound has spent the risk already.
        evidence = stats.Evidence(0.0, None, None, "bound", answer.tally.shots)
        why = f"it is off by a Hellinger distance of {distance:.3g}, where {bound:.3g} is allowed"
        return failed(answer, self, why, replace(detail, evidence=evidence))

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        expected, detail = failure.standard(task.options), failure.detail
        if expected and detail.counts and detail.tolerance is not None:
            limit = (detail.tolerance + (detail.distance or 0)) / 2
            drawn = rerun(failure, script_shots(int(detail.counts.total), task.options))
            yield ending_with(lambda answer: last_lines.hellinger(answer, expected, limit), drawn)
