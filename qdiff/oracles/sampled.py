"""Shots must fit the reference's probabilities."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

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
)
from qdiff.config.options import Options
from qdiff.ir.distribution import Distribution
from qdiff.oracles.exact import ForVote, left_for_a_vote
from qdiff.reference import Expected
from qdiff.results.model import SampledTest
from qdiff.scripts.outcomes import wrong_outcomes
from qdiff_adapters.protocol import Shots

MAX_SHOTS = 10_000_000


@dataclass(frozen=True, kw_only=True)
class SampledDetail(Detail):
    """This is what came of testing shots."""

    test: SampledTest

    @property
    def visible_error(self) -> float:
        return self.test.total_variation

    def result_fields(self) -> dict[str, Any]:
        return {**super().result_fields(), "sampled": self.test}


class Sampled(Oracle):
    """This oracle draws shots, and tests them against the reference."""

    name = "sampled"
    depends_on_reading = True

    def requests(self, task: Task) -> Sequence[Request]:
        case, route, options, _ = task
        return [draw(case, route, shots_for(case.expected(options), options), options)]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,) = answers
        if expected := task.case.expected(task.options):
            return compare_shots(answer, expected, task.options)
        return left_for_a_vote(ForVote(answer=answer))

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        return wrong_outcomes(failure, task.options, None)


SAMPLED = Sampled()


def shots_for(expected: Expected | None, options: Options) -> int:
    """Returns how many shots to draw: those that were asked for, or enough for `--detect`."""
    if not options.detect:
        return options.planned_shots
    exact = expected.probabilities if expected else None
    return min(MAX_SHOTS, stats.plan_shots(options.detect, exact))


def compare_shots(answer: Answer, standard: Expected | Distribution, options: Options) -> Verdict:
    """Returns the verdict on shots, held to an exact result or to the counts of other shots."""
    counts, first = answer.distribution, answer.earlier or answer
    if isinstance(standard, Expected):
        expected, exact, others = standard, standard.probabilities, standard.probabilities
        evidence = stats.compare_to_exact(counts, others, options.test, min(1.0, answer.tolerance))
    else:
        expected, exact, others = None, None, standard
        evidence = stats.compare_samples(counts, others, options.test)
    shots = first.tally.shots
    # The test allows for the route's precision, and so sees only what lies beyond that.
    slack = answer.tolerance if exact else 0.0
    detectable = min(1.0, stats.detectable(min(shots, evidence.shots), exact) + slack)
    test = SampledTest(
        evidence.shots,
        evidence.p_value,
        evidence.chi2_p,
        evidence.ks_p,
        stats.total_variation(counts, others),
        stats.hellinger(counts, others),
        stats.cross_entropy(counts, others) if exact else None,
        detectable,
        stats.pooled_share(shots, exact) if exact else 0.0,
    )
    detail = SampledDetail(test=test, counts=counts, expected=expected)
    if evidence.p_value >= stats.FLAG_LEVEL:
        verdict = held(answer, detail)
    else:
        message = f"the shots do not fit ({evidence.strongest}, p = {evidence.p_value:.1e})"
        verdict = failed(answer, SAMPLED, message, replace(detail, evidence=evidence))
    assert isinstance(first.request.query, Shots)
    if shots < first.request.query.shots:
        return verdict.noting(f"slow at shots, so given {shots:,}")
    return verdict
