"""Runs circuits and their variants on devices, and accounts for every shot."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from qdiff import generate, stats
from qdiff._errors import UsageError
from qdiff.compare.harness import Harness
from qdiff.compare.summaries import result_of
from qdiff.compare.variants import SOURCES, derive
from qdiff.ir.distribution import Distribution
from qdiff.oracles import Case, Run, Verdict
from qdiff.oracles.devices import Device, DeviceExaminer, Plan
from qdiff.results.model import DeviceFigures, Result
from qdiff.results.status import Status
from qdiff.stats.allowance import hellinger_bound, least_total_variation
from qdiff.triage.devices import blame_device, device_finding

_NO_REFERENCE = "there was no reference; --variants compares equivalent circuits with each other"


@dataclass
class _Job:
    """The circuit, or one variant of it."""

    case: Case
    label: str | None
    variant: generate.Variant
    plan: Plan | None = None
    counts: Distribution | None = None
    spent: int = 0
    saved: int = 0


def on_device(harness: Harness, device: Device, name: str, case: Case) -> list[Result]:
    judge = DeviceExaminer(harness.examiner, device, harness.options.tolerance)
    jobs = list(_jobs(harness, case))
    verdicts = [_examine(harness, judge, job) for job in jobs]
    for index, message in _outliers(judge, jobs):
        told = f"{verdicts[index].message}; {message}" if verdicts[index].failed else message
        verdicts[index] = replace(verdicts[index], status="differ", oracle="sampled", message=told)
    ran = [index for index, job in enumerate(jobs) if job.counts]
    for index in ran if len(ran) > 1 and not any(each.failed for each in verdicts) else ():
        if verdicts[index].message == _NO_REFERENCE and _survival(jobs[index]) is not None:
            verdicts[index] = replace(verdicts[index], status="agree", message="")
    return [_result(harness, judge, name, *each) for each in zip(jobs, verdicts, strict=True)]


def _jobs(harness: Harness, case: Case) -> Iterator[_Job]:
    yield _Job(case, None, generate.Variant.of(case.circuit))
    for number in range(1, harness.options.variants + 1):
        rng = Random(harness.settings.seed_for("variant", case.circuit.digest, number))
        # One circuit is one job, so the relation that splits a circuit is drawn again.
        draws = (derive(harness.examiner, case, rng, SOURCES) for _ in itertools.count())
        variant = next(each for each in draws if len(each.circuits) == 1)
        label = f"{number}: {', '.join(variant.derivation)}"
        yield _Job(Case.of(variant.circuits[0]), label, variant)


def _examine(harness: Harness, judge: DeviceExaminer, job: _Job) -> Verdict:
    options, device = harness.options, judge.device
    plan = judge.plan(job.case)
    if isinstance(plan, Run):
        if plan.reply.part == "factory":
            raise UsageError(f"{device.name}: the factory {device.factory}: {plan.reply.message}")
        return plan.unfinished() or plan.verdict("inconclusive")
    job.plan = plan
    if options.tolerance is None and (why := plan.drowned_because):
        job.saved = plan.shots
        return plan.run.verdict("inconclusive", message=f"skipped: {why}")
    expected = harness.examiner.expected(job.case)
    if not (expected or options.variants):
        return plan.run.verdict("inconclusive", message=_NO_REFERENCE)
    if options.dry_run:
        return plan.run.verdict("inconclusive", message=_would_run(plan))
    if not (plan.is_local or (options.submit and options.shot_budget)):
        raise UsageError(
            f"{device.name} may be remote, so it needs --submit and --shot-budget N; "
            "--dry-run shows the jobs. If it runs on this machine, set local = true for it."
        )
    first = _draw(harness, judge, job, plan.shots, 0)
    if isinstance(first, Verdict):
        return first
    job.counts = first
    if not expected:
        return plan.run.verdict("inconclusive", message=_NO_REFERENCE)
    return _judged(harness, judge, job, expected.probabilities)


def _would_run(plan: Plan) -> str:
    return (
        f"dry run: 1 {'local' if plan.is_local else 'remote'} job of {plan.shots:,} shots, and one "
        f"of {stats.CONFIRM_FACTOR * plan.shots:,} if a difference needs confirming"
    )


def _judged(harness: Harness, judge: DeviceExaminer, job: _Job, ideal: Distribution) -> Verdict:
    plan, counts = job.plan, job.counts
    assert plan and counts
    bound = judge.bound(plan, ideal)

    def verdict(status: Status, seen: Distribution, message: str = "") -> Verdict:
        shares = Distribution(seen.width, seen.keys, seen.weights / seen.total)
        figures = {"distance": stats.hellinger(seen, ideal), "tolerance": bound}
        return plan.run.verdict(
            status, message=message, probabilities=shares, shots=int(seen.total), **figures
        )

    if bound is not None and bound >= hellinger_bound(ideal, 0.0):
        return verdict("inconclusive", counts, "no result could be further off than the bound")
    if not judge.looks_beyond(bound or 0.0, ideal, counts):
        return verdict("agree", counts)
    if bound is None:
        why = "it has no calibration: give its error rates in the configuration, or --tolerance"
        return verdict("inconclusive", counts, why)
    fresh = _draw(harness, judge, job, stats.CONFIRM_FACTOR * plan.shots, 1)
    if isinstance(fresh, Verdict):
        return replace(fresh, message=f"a difference could not be confirmed: {fresh.message}")
    if not judge.is_beyond(bound, ideal, counts, fresh):
        return verdict("agree", fresh)
    distance = stats.hellinger(fresh, ideal)
    message = f"it is off by a Hellinger distance of {distance:.3g}, where {bound:.3g} is allowed"
    return replace(verdict("differ", fresh, message), oracle="sampled")


def _draw(
    harness: Harness, judge: DeviceExaminer, job: _Job, shots: int, attempt: int
) -> Distribution | Verdict:
    assert job.plan
    budget = harness.options.shot_budget
    if budget is not None and harness.shots_spent + shots > budget:
        left = budget - harness.shots_spent
        return job.plan.run.verdict("limit", message=f"{shots:,} shots; {left:,} are left to spend")
    harness.shots_spent += shots
    job.spent += shots
    run = judge.draw(job.case, shots, attempt)
    return judge.without_counts(run) or run.distribution()


def _survival(job: _Job) -> float | None:
    return job.plan.survival if job.plan else None


def _outliers(judge: DeviceExaminer, jobs: Sequence[_Job]) -> Iterator[tuple[int, str]]:
    """Two sound runs share the shots that meet no fault, which bounds their total variation."""
    runs = {
        index: (job.variant.combine([job.counts]), survival)
        for index, job in enumerate(jobs)
        if job.counts and (survival := _survival(job)) is not None and judge.tolerance is None
    }
    seed, risk = judge.examiner.settings.seed, judge.risk / max(1, len(runs))
    for index, (counts, survival) in runs.items() if len(runs) > 2 else ():
        conflicts = sum(
            least_total_variation(counts, others, risk, seed) > 1 - min(survival, theirs)
            for other, (others, theirs) in runs.items()
            if other != index
        )
        if 2 * conflicts > len(runs):
            yield (
                index,
                f"it is the outlier, against {conflicts} of {len(runs) - 1} equivalent circuits",
            )


def _result(
    harness: Harness, judge: DeviceExaminer, name: str, job: _Job, verdict: Verdict
) -> Result:
    plan, findings = job.plan, []
    harness.shots_saved += job.saved
    if verdict.failed:
        expected = harness.examiner.expected(job.case)
        verdict = blame_device(judge, verdict, expected.probabilities if expected else None)
        origin = name + (f", variant {job.label}" if job.label else "")
        findings = [device_finding(judge, verdict, origin, bool(plan and plan.is_local))]
        harness.device_ledger.describe(findings[0])
        harness.device_ledger.count(findings[0].id, [judge.device.name])
    result = result_of(harness, replace(verdict, variant=job.label), findings)
    if not plan:
        return replace(result, backend=judge.device.name)
    figures = DeviceFigures(
        not plan.is_local,
        plan.two_qubit_gates,
        plan.survival,
        plan.duration,
        plan.t1,
        plan.shots,
        job.spent,
        job.saved,
    )
    return replace(result, backend=judge.device.name, device=figures)
