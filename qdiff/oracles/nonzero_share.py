"""A black box must give an outcome other than all zeros in a known share of its shots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from qdiff import stats
from qdiff.checks import Answer, Detail, Oracle, Request, Task, Verdict, draw, failed, held
from qdiff.ir.distribution import Distribution

CONFIDENCE = 0.99
# A bound comes from the first draw or its confirmation, and may rest on two samples.
RISK_A_SAMPLE = (1 - CONFIDENCE) / 4


@dataclass(frozen=True)
class NonzeroShare(Oracle):
    """This oracle holds the share to `chance`.

    The verdict's tolerance bounds what the shots may have missed.
    """

    name = "sampled"

    chance: float
    message: str  # with a place for what was seen

    def requests(self, task: Task) -> Sequence[Request]:
        return [draw(task.case, task.route, task.options.planned_shots, task.options)]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,) = answers
        counts, shots = answer.distribution, answer.tally.shots
        hits = int(counts.weights[counts.keys != 0].sum())
        seen = Distribution.of(1, {0: shots - hits, 1: hits})
        expected = Distribution.of(1, {0: 1 - self.chance, 1: self.chance})
        evidence = stats.compare_to_exact(seen, expected, slack=min(1.0, answer.tolerance))
        # Orthogonal outputs give the most 1s that a swap test can, so one side is enough there too.
        if self.chance:
            bound = _clopper_pearson(shots - hits, shots) - (1 - self.chance)
        else:
            bound = _clopper_pearson(hits, shots)
        if evidence.p_value >= stats.FLAG_LEVEL:
            return held(answer, Detail(tolerance=bound))
        message = self.message.format(f"{hits:,} of {shots:,} shots")
        return failed(answer, self, message, Detail(tolerance=bound, evidence=evidence))


def _clopper_pearson(hits: int, shots: int) -> float:
    from scipy.special import betaincinv

    return 1.0 if hits == shots else float(betaincinv(hits + 1, shots - hits, 1 - RISK_A_SAMPLE))
