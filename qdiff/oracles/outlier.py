"""On a device, a circuit must not stand apart from most of the circuits that are equivalent."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qdiff import stats
from qdiff.checks import Answer, Oracle, ScriptDraft, Task, Verdict, failed, held
from qdiff.ir.distribution import Distribution
from qdiff.stats.allowance import least_total_variation


class Drawn(NamedTuple):
    """These are one job's counts, and the least share of its shots that meet no fault."""

    counts: Distribution
    survival: float


@dataclass(frozen=True)
class Outlier(Oracle):
    """This oracle holds one job's shots to those of the others.

    Two sound jobs share the shots that meet no fault, which bounds their total variation.
    """

    name = "sampled"

    own: Drawn
    others: Sequence[Drawn]
    drawn_by: Oracle  # which asked for the shots, and writes the script

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), options, jobs = answers, task.options, 1 + len(self.others)
        risk = stats.RUN_FALSE_ALARM_RISK / options.effort.comparisons / jobs
        conflicts = sum(
            least_total_variation(self.own.counts, counts, risk, options.seed)
            > 1 - min(self.own.survival, survival)
            for counts, survival in self.others
        )
        if 2 * conflicts <= jobs:
            return held(answer)
        message = f"it is the outlier, against {conflicts} of {jobs - 1} equivalent circuits"
        return failed(answer, self, message)

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        return self.drawn_by.scripts(task, failure)
