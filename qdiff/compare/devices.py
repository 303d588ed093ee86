"""Runs a circuit and its variants on a device, unless its noise would drown them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from qdiff import generate, stats
from qdiff._errors import UsageError
from qdiff._text import counted, printable
from qdiff.calibration.file import Calibration
from qdiff.calibration.model import Job
from qdiff.compare.summaries import result_of
from qdiff.compare.variants import TECHNIQUES, derive, numbered_draws
from qdiff.config.options import DeviceOptions, Options
from qdiff.engine import Engine
from qdiff.ir.compact import active_qubits, is_static, written_bits
from qdiff.oracles import Answer, Case, Oracle, Request, Verdict
from qdiff.oracles.crash import CRASH
from qdiff.oracles.device import NO_REFERENCE, WithinNoise
from qdiff.oracles.filtered import Filtered
from qdiff.oracles.stated import Stated
from qdiff.results.model import DeviceFigures, Result
from qdiff.stats.allowance import least_total_variation
from qdiff.triage.triage import Triage
from qdiff.workers import Route
from qdiff_adapters.protocol import Compilation, CompiledFigures

# Calibration gives averages. The worst input, and the worse of a readout's two errors, can be
# twice that.
_MARGIN = 2
_LEAST_SURVIVAL = 0.4
_LONGEST_SHARE_OF_T1 = 0.5
_FEWEST_SHOTS = 16


class _Run(NamedTuple):
    """The circuit, or one variant of it, and what came of it."""

    variant: generate.Variant
    verdict: Verdict
    figures: DeviceFigures | None


def on_device(triage: Triage, route: Route, name: str, case: Case) -> Iterator[Result]:
    engine, options, jobs = triage.engine, triage.options, []
    assert route.device
    budget = route.device.budget
    for variant, each, label in _variants(case, options):
        verdict, figures = examine_on_device(engine, options, each, route)
        jobs.append(_Run(variant, replace(verdict, variant=label), figures))
    for (_, _, figures), verdict in zip(jobs, _among_themselves(jobs, options), strict=True):
        findings, before = [], budget.spent
        if verdict.failed:
            origin = name + (f", variant {verdict.variant}" if verdict.variant else "")
            is_local = bool(figures and not figures.remote)
            findings = [triage.ledger[triage.explain_on_device(verdict, origin, is_local)]]
        if figures:
            figures = replace(figures, shots_spent=figures.shots_spent + budget.spent - before)
        yield replace(result_of(engine, options, verdict, findings), device=figures)


def _variants(case: Case, options: Options) -> Iterator[tuple[generate.Variant, Case, str | None]]:
    yield generate.Variant.of(case.circuit), case, None
    for number, rng in numbered_draws(case, options):
        # One circuit is one job, so the relation that splits a circuit is drawn again.
        draws = map(derive, *map(itertools.repeat, (case, options, rng, TECHNIQUES)))
        variant = next(each for each in draws if len(each.circuits) == 1)
        yield variant, Case.of(variant.circuits[0]), f"{number}: {', '.join(variant.derivation)}"


class Planned(NamedTuple):
    """A job before its shots are drawn, from which its oracle is made."""

    shots: int
    survival: float | None
    calibration: Calibration | None
    job: Job

    def oracle(self, stated: Stated | None = None) -> Oracle:
        if self.calibration:
            return Filtered(self.shots, stated, self.calibration, self.job)
        return WithinNoise(self.shots, stated, self.survival)


def compiled_for(engine: Engine, options: Options, case: Case, route: Route) -> Answer:
    """Its result is `CompiledFigures`, if all goes well."""
    assert route.device
    name, answer = (
        route.device.name,
        engine.sender.send(Request(case, route, Compilation()), options),
    )
    if isinstance(compiled := answer.reply.result, CompiledFigures):
        if compiled.is_local or options.devices[name].local:
            route.device.budget.local.add(name)
    elif answer.reply.part == "factory":
        factory = route.device.factory.function
        raise UsageError(f"{name}: the factory {factory}: {answer.reply.message}")
    return answer


def job_of(case: Case, compiled: CompiledFigures) -> Job:
    return Job.of(compiled, case.circuit.output_bits, written_bits(case.circuit.body))


def _calibration(options: Options, route: Route, compiled: CompiledFigures) -> Calibration | None:
    assert route.device
    key = route.sdk, route.device.factory.function
    found: Calibration | None = next(
        (e for e in options.calibrations if (e.sdk, e.factory) == key), None
    )
    if found and found.device != compiled.identity:
        raise UsageError(
            printable(
                f"--calibration: it is for {found.device}, and {route} is {compiled.identity}"
            )
        )
    return found


def examine_on_device(
    engine: Engine,
    options: Options,
    case: Case,
    route: Route,
    make_oracle: Callable[[Planned], Oracle] | None = None,
    jobs: int = 1,
) -> tuple[Verdict, DeviceFigures | None]:
    """The oracle may ask for several `jobs` like `case`. With none, the reference judges."""
    assert route.device
    answer, budget = compiled_for(engine, options, case, route), route.device.budget
    if not isinstance(compiled := answer.reply.result, CompiledFigures):
        return CRASH.judge(case, [answer], options) or answer.verdict("inconclusive"), None
    figures = _figures(compiled, options.devices[route.device.name], options)
    shots, calibration = figures.shots_planned, _calibration(options, route, compiled)
    planned = Planned(shots, figures.survival, calibration, job_of(case, compiled))
    figures = replace(figures, shots_planned=jobs * shots)
    if calibration:
        why = calibration.why_outside(
            planned.job, len(active_qubits(case.circuit)), is_static(case.circuit)
        )
    else:
        why = _why_drowned(figures) if options.tolerance is None else None
    if why:
        skipped = answer.verdict("inconclusive", f"skipped: {why}")
        return skipped, replace(figures, shots_saved=jobs * shots)
    if not (make_oracle or case.expected(options) or options.variants):
        return answer.verdict("inconclusive", NO_REFERENCE), figures
    if options.dry_run:
        kind = f"{'remote' if figures.remote else 'local'} job"
        again = f"{'one' if jobs == 1 else 'as many'} of {stats.CONFIRM_FACTOR * shots:,}"
        told = f"dry run: {counted(jobs, kind)} of {shots:,} shots, and {again}"
        told += " if a difference needs confirming"
        return answer.verdict("inconclusive", told), figures
    before = budget.spent
    verdict = engine.examine(case, route, options, (make_oracle or Planned.oracle)(planned))
    return verdict, replace(figures, shots_spent=budget.spent - before, filtering=verdict.filtering)


def _figures(compiled: CompiledFigures, table: DeviceOptions, options: Options) -> DeviceFigures:
    faults, rates = (
        compiled.faults,
        (table.one_qubit_error, table.two_qubit_error, table.readout_error),
    )
    if any(rate is not None for rate in rates):
        one, two, readout = (rate or 0.0 for rate in rates)
        faults = [two if width > 1 else one for width in compiled.widths]
        faults += [readout] * compiled.measurements
    affordable = int(2 * options.shot_seconds / (compiled.seconds_a_shot or 1e-12))
    return DeviceFigures(
        remote=not (compiled.is_local or table.local),
        two_qubit_gates=sum(width > 1 for width in compiled.widths),
        survival=None if faults is None else math.prod(max(0, 1 - _MARGIN * p) for p in faults),
        duration=compiled.duration,
        t1=compiled.t1,
        shots_planned=min(options.planned_shots, max(_FEWEST_SHOTS, affordable)),
        shots_spent=0,
        shots_saved=0,
    )


def _why_drowned(job: DeviceFigures) -> str | None:
    if job.duration and job.t1 and job.duration > _LONGEST_SHARE_OF_T1 * job.t1:
        return f"it lasts {job.duration * 1e6:.3g} µs, near T1 = {job.t1 * 1e6:.3g} µs"
    if job.survival is not None and job.survival < _LEAST_SURVIVAL:
        return (
            f"with {job.two_qubit_gates:,} two-qubit gates, as few as {job.survival:.0%} "
            "of the shots may be free of faults"
        )
    return None


def _among_themselves(jobs: Sequence[_Run], options: Options) -> list[Verdict]:
    """Two sound runs share the shots that meet no fault, which bounds their total variation."""
    verdicts = [job.verdict for job in jobs]
    runs = {
        index: (variant.combine([verdict.counts]), figures.survival)
        for index, (variant, verdict, figures) in enumerate(jobs)
        if verdict.counts and figures and figures.survival is not None
    }
    risk = stats.RUN_FALSE_ALARM_RISK / options.comparisons / max(1, len(runs))
    for index, (counts, survival) in (
        runs.items() if len(runs) > 2 and options.tolerance is None else ()
    ):
        conflicts = sum(
            least_total_variation(counts, others, risk, options.seed) > 1 - min(survival, theirs)
            for other, (others, theirs) in runs.items()
            if other != index
        )
        if 2 * conflicts > len(runs):
            old = verdicts[index]
            told = f"it is the outlier, against {conflicts} of {len(runs) - 1} equivalent circuits"
            told = f"{old.message}; {told}" if old.failed else told
            verdicts[index] = replace(old, status="differ", oracle=old.asked, message=told)
    for index in runs if len(runs) > 1 and not any(each.failed for each in verdicts) else ():
        if verdicts[index].message == NO_REFERENCE:
            verdicts[index] = replace(verdicts[index], status="agree", message="")
    return verdicts
