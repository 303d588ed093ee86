"""These plans run a circuit and its variants on a device, unless its noise would drown them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from qdiff import stats
from qdiff._errors import UsageError
from qdiff._text import counted
from qdiff.checks import Detail, Oracle, Plan, Task, Verdict, ask
from qdiff.devices.jobs import PlannedJob, planned_job
from qdiff.generate import Variant
from qdiff.oracles.compiles import COMPILES
from qdiff.oracles.filtered import Filtered, FilteredDetail
from qdiff.oracles.outlier import Drawn, Outlier
from qdiff.oracles.stated import Stated
from qdiff.oracles.within_noise import NO_REFERENCE, WithinNoise
from qdiff.plan.route import examine
from qdiff.plan.variants import Rewritten, numbered_draws, rewrite
from qdiff.results.model import DeviceFigures
from qdiff.results.status import Untested
from qdiff_adapters.protocol import CompiledFigures


@dataclass(frozen=True, kw_only=True)
class _JobDetail(Detail):
    figures: DeviceFigures

    def result_fields(self) -> dict[str, Any]:
        return {"device": self.figures}


def noise_oracle(job: PlannedJob, stated: Stated | None = None) -> Oracle:
    """Returns the oracle that holds the job's shots to the reference, or to a test."""
    if job.calibration:
        return Filtered(job.shots, stated, None, job.calibration, job.job)
    return WithinNoise(job.shots, stated, job.survival)


def compile_for_device(task: Task) -> Plan[tuple[Verdict, PlannedJob | None]]:
    """Compiles the case and spends no shot. Returns the job too, if it came to one."""
    device = task.route.device
    assert device
    verdict = yield from ask(task, COMPILES)
    compiled = verdict.answer and verdict.answer.reply.result
    if verdict.has_held:
        assert isinstance(compiled, CompiledFigures)
        job = planned_job(task, compiled)
        if not job.figures.remote:
            device.budget.local.add(device.name)
        return verdict, job
    if verdict.answer and verdict.answer.reply.part == "factory":
        why = verdict.answer.reply.message
        raise UsageError(f"{device.name}: the factory {device.factory.function}: {why}")
    return verdict, None


def examine_on_device(
    task: Task, make_oracle: Callable[[PlannedJob], Oracle] | None = None, jobs: int = 1
) -> Plan[Verdict]:
    """Plans one check on a device, whose oracle may ask for several `jobs` like the task's case.

    Without `make_oracle`, the reference judges.
    """
    case, route, options, _ = task
    assert route.device
    compiled, job = yield from compile_for_device(task)
    if not job:
        return compiled
    figures = replace(job.figures, shots_planned=jobs * job.shots)
    if job.why_skipped:
        verdict = replace(
            compiled, ending=Untested.TOO_COARSE, message=f"skipped: {job.why_skipped}"
        )
        figures = replace(figures, shots_saved=figures.shots_planned)
    elif not (make_oracle or case.expected(options) or options.asked.variants):
        verdict = replace(compiled, ending=Untested.NO_REFERENCE, message=NO_REFERENCE)
    elif options.on_devices.dry_run:
        verdict = replace(compiled, ending=Untested.DRY_RUN, message=_dry_run_words(job, jobs))
    else:
        before = route.device.budget.spent
        verdict = yield from examine(task, (make_oracle or noise_oracle)(job))
        figures = replace(figures, shots_spent=route.device.budget.spent - before)
        if isinstance(verdict.detail, FilteredDetail):
            figures = replace(figures, filtering=verdict.detail.filtering)
    return replace(verdict, companions=(_JobDetail(figures=figures),))


def _dry_run_words(job: PlannedJob, jobs: int) -> str:
    kind = "remote job" if job.figures.remote else "local job"
    again = f"{'one' if jobs == 1 else 'as many'} of {stats.CONFIRM_FACTOR * job.shots:,}"
    first = f"{counted(jobs, kind)} of {job.shots:,} shots"
    return f"dry run: {first}, and {again} if a difference needs confirming"


def plan_device(task: Task) -> Plan[list[Verdict]]:
    """Returns the verdicts on the case and its variants, which are also held to each other."""
    variants, verdicts = [Variant.of(task.case.circuit)], [(yield from examine_on_device(task))]
    for number, rewritten in _single_variants(task):
        verdict = yield from examine_on_device(task.of(rewritten.parts[0]))
        variants.append(rewritten.variant)
        verdicts.append(replace(verdict, variant=rewritten.label(number)))
    return (yield from _among_themselves(task, variants, verdicts))


def _single_variants(task: Task) -> Iterator[tuple[int, Rewritten]]:
    """Yields variants of one circuit each, since one circuit is one job. A split is drawn again."""
    for number, rng in numbered_draws(task.case, task.options):
        while len((rewritten := rewrite(task.case, task.options, rng)).parts) > 1:
            pass
        yield number, rewritten


def _among_themselves(
    task: Task, variants: Sequence[Variant], verdicts: list[Verdict]
) -> Plan[list[Verdict]]:
    drawn = {
        index: Drawn(variant.combine([verdict.detail.counts]), job.figures.survival)
        for index, (variant, verdict) in enumerate(zip(variants, verdicts, strict=True))
        for job in verdict.companions
        if verdict.detail.counts and isinstance(job, _JobDetail)
        if job.figures.survival is not None
    }
    # Of two jobs that conflict, neither is the outlier.
    if len(drawn) < 3 or task.options.on_devices.tolerance is not None:
        return verdicts
    by_peers = {}
    for index, own in drawn.items():
        alone, others = verdicts[index], [each for each in drawn.values() if each is not own]
        assert alone.answer and alone.asked
        oracle = Outlier(own, others, alone.asked)
        by_peers[index] = yield from ask(task.of(alone.case), oracle, [alone.answer])
    is_all_well = not any(each.has_failed for each in (*verdicts, *by_peers.values()))
    for index, peers in by_peers.items():
        alone = verdicts[index]
        if peers.has_failed or (is_all_well and alone.ending is Untested.NO_REFERENCE):
            message = f"{alone.message}; {peers.message}" if alone.has_failed else peers.message
            verdicts[index] = replace(
                alone, ending=peers.ending, oracle=peers.oracle, message=message
            )
    return verdicts
