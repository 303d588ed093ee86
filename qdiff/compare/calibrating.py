"""Runs a calibration's circuits on a device."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from qdiff import reference
from qdiff._errors import UsageError
from qdiff.calibration import learning
from qdiff.calibration.file import FORMAT, Calibration
from qdiff.calibration.model import Job
from qdiff.compare.comparison import Comparison
from qdiff.compare.devices import compiled_for, job_of
from qdiff.oracles import Case
from qdiff.oracles.answer import draw
from qdiff.workers import Route
from qdiff_adapters.protocol import CompiledFigures, Tally

_USUAL_QUBITS = 5
_MOST_SURVIVING_LOAD = 3.0  # stated faults a shot; past this only noise would be learned


class Plan(NamedTuple):
    route: Route
    jobs: list[tuple[Case, Job]]
    identity: str
    qubits: int


def plan(comparison: Comparison, count: int, qubits: int | None) -> Plan:
    """Compiles every circuit, and spends no shot."""
    engine, options, (route,) = comparison.engine, comparison.options, comparison.selection.devices
    why = ""
    for width in [qubits] if qubits else range(_USUAL_QUBITS, 0, -1):
        jobs, identity = [], ""
        for circuit in learning.circuits(3 * count, width, options.seed):
            answer = compiled_for(engine, options, case := Case.of(circuit), route)
            if not isinstance(compiled := answer.reply.result, CompiledFigures):
                why = answer.reply.message
                break
            job, identity = job_of(case, compiled), compiled.identity
            jobs += [(case, job)] * (job.load[0] <= _MOST_SURVIVING_LOAD)
            if len(jobs) == count:
                return Plan(route, jobs, identity, width)
        else:
            why = "it is too noisy for circuits this wide; try fewer --qubits"
    raise UsageError(f"{route} cannot be calibrated: {why}")


def calibrate(
    comparison: Comparison, planned: Plan, update: Callable[[float, str], None]
) -> tuple[Calibration, float]:
    """Also gives the share of the noise that it removes."""
    options, route, samples = comparison.options, planned.route, []
    assert route.device
    for done, (case, job) in enumerate(planned.jobs, 1):
        request = draw(case, route, options.planned_shots, options)
        answer = comparison.engine.sender.send(request, options)
        if not isinstance(answer.reply.result, Tally):
            raise UsageError(f"{route}: calibration stopped at job {done}: {answer.reply.message}")
        ideal = reference.simulate(case.circuit).probabilities
        samples.append(learning.Sample(job, ideal, answer.distribution))
        update(done / len(planned.jobs), f"{done:,} of {len(planned.jobs):,} jobs")
    fit, loads = learning.fit(samples), (each.job.load for each in samples)
    calibration = Calibration(
        format=FORMAT,
        sdk=route.sdk,
        factory=route.device.factory.function,
        device=planned.identity,
        made=datetime.now(UTC).replace(microsecond=0),
        shots=len(samples) * options.planned_shots,
        weights=fit.weights,
        error_scale=fit.error_scale,
        qubits=planned.qubits,
        load=tuple(round(max(each), 6) for each in zip(*loads, strict=True)),
    )
    return calibration, fit.removed
