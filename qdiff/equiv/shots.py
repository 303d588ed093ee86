"""Results from a backend, for checks that judge them by their own rules."""

from __future__ import annotations

from qdiff._errors import UsageError
from qdiff.compare.harness import Harness
from qdiff.ir.circuit import Circuit
from qdiff.ir.distribution import Distribution
from qdiff.oracles import Case, Verdict
from qdiff.oracles.implicit import check_probabilities
from qdiff.oracles.runner import Runner
from qdiff.oracles.sampled import draw, without_counts
from qdiff.workers import Route


class NoResult(Exception):
    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.message)
        self.verdict = verdict


def counts_of(
    runner: Runner, subject: Case, backend: Route, shots: int, attempt: int
) -> tuple[Distribution, float]:
    """The counts, and how far the backend's rounding may have moved their distribution."""
    run = draw(runner, subject, backend, shots, attempt)
    if verdict := without_counts(runner, run):
        raise NoResult(verdict)
    return run.distribution(), min(1.0, run.tolerance)


def probabilities_of(runner: Runner, subject: Case, backend: Route) -> tuple[Distribution, float]:
    run = runner.run(subject, backend, "exact", with_state=False)
    if verdict := run.unfinished() or check_probabilities(run):
        raise NoResult(verdict)
    return run.distribution(), run.tolerance


def simulating_routes(harness: Harness, circuit: Circuit) -> list[Route]:
    """The routes that were asked for. Of those that --deep adds, the ones with no export."""

    def has_export(route: Route) -> bool:
        return any(route.with_steps([step]).exports for step in route.steps)

    for backend in filter(has_export, harness.backends):
        raise UsageError(f"{backend} exports text, and this command needs outcomes")
    if not harness.backends:
        raise UsageError("none of the backends is available")
    subject = Case.of(circuit)
    routes = (route for each in harness.installations for route in harness.routes(subject, each))
    return [route for route in routes if not has_export(route)]
