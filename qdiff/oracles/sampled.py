"""Shots must fit the reference's probabilities."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from qdiff import stats
from qdiff.config.options import Options
from qdiff.ir.distribution import Distribution
from qdiff.oracles import scripts
from qdiff.oracles.answer import Answer, Request, draw
from qdiff.oracles.case import Case
from qdiff.oracles.exact import NO_REFERENCE
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected
from qdiff.results.model import SampledTest
from qdiff.workers import Route
from qdiff_adapters.protocol import Shots

MAX_SHOTS = 10_000_000


class Sampled(Oracle):
    name = "sampled"

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        return [draw(case, route, shots_for(case.expected(options), options), options)]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        (answer,) = answers
        if expected := case.expected(options):
            return compare_shots(answer, expected, options)
        return answer.verdict("inconclusive", NO_REFERENCE, unjudged=answer)

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        return scripts.wrong_outcomes(failure, options, None)


SAMPLED = Sampled()


def shots_for(expected: Expected | None, options: Options) -> int:
    if not options.detect:
        return options.planned_shots
    exact = expected.probabilities if expected else None
    return min(MAX_SHOTS, stats.plan_shots(options.detect, exact))


def compare_shots(answer: Answer, standard: Expected | Distribution, options: Options) -> Verdict:
    """With an exact result, or with the counts of other shots."""
    counts, first = answer.distribution, answer.earlier or answer
    if isinstance(standard, Expected):
        expected, exact, others = standard, standard.probabilities, standard.probabilities
        evidence = stats.compare_to_exact(counts, others, options.test, min(1.0, answer.tolerance))
    else:
        expected, exact, others = None, None, standard
        evidence = stats.compare_samples(counts, others, options.test)
    shots, notes = first.tally.shots, answer.notes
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
    assert isinstance(first.request.query, Shots)
    if shots < first.request.query.shots:
        notes += (f"slow at shots, so given {shots:,}",)
    figures: dict[str, Any] = {
        "sampled": test,
        "counts": counts,
        "expected": expected,
        "notes": notes,
    }
    if evidence.p_value >= stats.FLAG_LEVEL:
        return answer.verdict("agree", **figures)
    message = f"the shots do not fit ({evidence.strongest}, p = {evidence.p_value:.1e})"
    return answer.verdict("differ", message, oracle=SAMPLED, evidence=evidence, **figures)
