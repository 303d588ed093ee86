"""Judges circuits as black boxes, from shots alone.

An agreement's `tolerance` bounds the difference that the shots may have missed.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from qdiff import stats
from qdiff.config.options import Options
from qdiff.ir.distribution import Distribution
from qdiff.oracles.answer import Answer, Request, draw
from qdiff.oracles.case import Case
from qdiff.oracles.oracle import Oracle
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected
from qdiff.workers import Route

CONFIDENCE = 0.99
# A bound comes from the first draw or its confirmation, and may rest on two samples.
_RISK_A_SAMPLE = (1 - CONFIDENCE) / 4


@dataclass(frozen=True)
class NonzeroShare(Oracle):
    """The share of outcomes that are not all 0 must be `chance`."""

    name = "sampled"

    chance: float
    message: str  # with a place for what was seen

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        return [draw(case, route, options.planned_shots, options)]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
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
        message = self.message.format(f"{hits:,} of {shots:,} shots")
        return _verdict(self, answer, evidence, message, tolerance=bound)


@dataclass(frozen=True)
class SameOutcomes(Oracle):
    name = "sampled"

    other: Case

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        return [draw(each, route, options.planned_shots, options) for each in (case, self.other)]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        ours, theirs = (answer.distribution for answer in answers)
        # A sample is further than this from its source, on any set of outcomes, only by that risk.
        spread = 2.0 ** min(ours.width, 64) * math.log(2) - math.log(_RISK_A_SAMPLE)
        bound = stats.total_variation(ours, theirs)
        bound += sum(math.sqrt(spread / 2 / each.total) for each in (ours, theirs))
        shares = Distribution(theirs.width, theirs.keys, theirs.weights / theirs.total)
        figures = {"tolerance": bound, "expected": Expected(shares, None, frozenset())}
        evidence = stats.compare_samples(ours, theirs)
        return _verdict(self, answers[0], evidence, "their outcomes differ", counts=ours, **figures)


def _verdict(
    oracle: Oracle, answer: Answer, evidence: stats.Evidence, message: str, **figures: Any
) -> Verdict:
    if evidence.p_value >= stats.FLAG_LEVEL:
        return answer.verdict("agree", **figures)
    return answer.verdict("differ", message, oracle=oracle, evidence=evidence, **figures)


def _clopper_pearson(hits: int, shots: int) -> float:
    from scipy.special import betaincinv

    return 1.0 if hits == shots else float(betaincinv(hits + 1, shots - hits, 1 - _RISK_A_SAMPLE))
