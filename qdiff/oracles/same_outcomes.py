"""Two black boxes must give the same outcomes, as far as shots can tell."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from qdiff import stats
from qdiff.checks import Answer, Case, Detail, Oracle, Request, Task, Verdict, draw, failed, held
from qdiff.ir.distribution import Distribution
from qdiff.oracles.nonzero_share import RISK_A_SAMPLE
from qdiff.reference import Expected


@dataclass(frozen=True)
class SameOutcomes(Oracle):
    """This oracle compares the shots of two cases.

    The verdict's tolerance bounds the difference that the shots may have missed.
    """

    name = "sampled"

    other: Case

    def requests(self, task: Task) -> Sequence[Request]:
        case, route, options, _ = task
        return [draw(each, route, options.planned_shots, options) for each in (case, self.other)]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        ours, theirs = (answer.distribution for answer in answers)
        # A sample is further than this from its source, on any set of outcomes, only by that risk.
        spread = 2.0 ** min(ours.width, 64) * math.log(2) - math.log(RISK_A_SAMPLE)
        bound = stats.total_variation(ours, theirs)
        bound += sum(math.sqrt(spread / 2 / each.total) for each in (ours, theirs))
        shares = Distribution(theirs.width, theirs.keys, theirs.weights / theirs.total)
        detail = Detail(tolerance=bound, expected=Expected(shares, None, frozenset()), counts=ours)
        evidence = stats.compare_samples(ours, theirs)
        if evidence.p_value >= stats.FLAG_LEVEL:
            return held(answers[0], detail)
        return failed(answers[0], self, "their outcomes differ", replace(detail, evidence=evidence))
