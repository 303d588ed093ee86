"""Compares shots with exact probabilities, or with other shots. An alarm is always confirmed."""

from __future__ import annotations

from dataclasses import replace

from qdiff import stats
from qdiff.ir.distribution import Distribution
from qdiff.oracles.case import Case
from qdiff.oracles.implicit import check_conservation, check_counts
from qdiff.oracles.runner import Run, Runner
from qdiff.oracles.verdict import Sampled, Verdict
from qdiff.workers import Route

MAX_SHOTS = 10_000_000


class _NoCounts(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def draw(runner: Runner, case: Case, backend: Route, shots: int, attempt: object) -> Run:
    seed = runner.settings.seed_for(case.circuit.digest, str(backend), attempt)
    # A confirmation has more shots, and as much more time for them.
    budget = runner.settings.shot_budget * (stats.CONFIRM_FACTOR if attempt else 1)
    return runner.run(case, backend, "sampled", shots=shots, seed=seed, shot_budget=budget)


def without_counts(runner: Runner, run: Run) -> Verdict | None:
    catalogue = runner.pool.catalogue(run.backend)
    return run.unfinished() or check_conservation(run, catalogue) or check_counts(run)


def planned_shots(runner: Runner, expected: Distribution | None) -> int:
    detect = runner.settings.detect
    return min(MAX_SHOTS, stats.plan_shots(detect, expected)) if detect else runner.settings.shots


def judge_sampled(
    runner: Runner, case: Case, backend: Route, standard: Distribution | Route
) -> Verdict:
    """`standard` is the exact distribution, or another backend to draw shots from."""
    settings = runner.settings
    exact = standard if isinstance(standard, Distribution) else None
    drawn: list[tuple[Run, Distribution, Distribution]] = []

    def counts_of(source: Route, shots: int, attempt: object) -> tuple[Run, Distribution]:
        run = draw(runner, case, source, shots, attempt)
        if verdict := without_counts(runner, run):
            raise _NoCounts(verdict)
        return run, run.distribution()

    def measure(shots: int, attempt: int) -> stats.Evidence:
        run, counts = counts_of(backend, shots, attempt)
        if isinstance(standard, Route):
            _, others = counts_of(standard, shots, attempt)
            drawn.append((run, counts, others))
            return stats.compare_samples(counts, others, settings.test)
        drawn.append((run, counts, standard))
        return stats.compare_to_exact(counts, standard, settings.test, min(1.0, run.tolerance))

    shots = planned_shots(runner, exact)
    try:
        decision = stats.decide(measure, shots, settings.comparisons)
    except _NoCounts as failure:
        return failure.verdict
    run, counts, expected = drawn[-1]
    first_shots = drawn[0][0].reply.shots
    sampled = Sampled(
        counts,
        decision.evidence,
        stats.total_variation(counts, expected),
        stats.hellinger(counts, expected),
        stats.cross_entropy(counts, expected) if exact else None,
        stats.detectable(min(first_shots, decision.evidence.shots), exact),
        stats.pooled_share(first_shots, exact) if exact else 0.0,
    )
    if first_shots < shots:
        run = replace(run, notes=(*run.notes, f"slow at shots, so given {first_shots:,}"))
    if not decision.differs:
        return run.verdict("agree", sampled=sampled)
    evidence = decision.evidence
    message = f"the shots do not fit ({evidence.strongest}, p = {evidence.p_value:.1e})"
    return run.verdict("differ", oracle="sampled", message=message, sampled=sampled)
