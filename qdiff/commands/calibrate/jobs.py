"""This module runs a calibration's circuits on a device."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from qdiff import reference
from qdiff._errors import UsageError
from qdiff.checks import Case
from qdiff.checks.answer import draw
from qdiff.devices import noise_fit
from qdiff.devices.calibration import FORMAT, Calibration
from qdiff.devices.noise_model import Job
from qdiff.plan.devices import compile_for_device
from qdiff.run import Run
from qdiff.workers import Route
from qdiff_adapters.protocol import Tally

_USUAL_QUBITS = 5
_MOST_SURVIVING_LOAD = 3.0  # stated faults a shot; past this only noise would be learned


class Batch(NamedTuple):
    """A batch is the compiled jobs of one calibration."""

    route: Route
    jobs: list[tuple[Case, Job]]
    identity: str
    qubits: int


def compile_batch(run: Run, count: int, qubits: int | None) -> Batch:
    """Compiles every circuit, and spends no shot."""
    options, (route,) = run.options, run.selection.devices
    why = ""
    for width in [qubits] if qubits else range(_USUAL_QUBITS, 0, -1):
        jobs, identity = [], ""
        for circuit in noise_fit.circuits(3 * count, width, options.seed):
            case = Case.of(circuit)
            verdict, planned = run.engine.run(compile_for_device(run.task(case, route)))
            if not planned:
                why = verdict.message
                break
            identity = planned.identity
            if planned.job.load[0] <= _MOST_SURVIVING_LOAD:
                jobs.append((case, planned.job))
            if len(jobs) == count:
                return Batch(route, jobs, identity, width)
        else:
            why = "it is too noisy for circuits this wide; try fewer --qubits"
    raise UsageError(f"{route} cannot be calibrated: {why}")


def calibrate(
    run: Run, batch: Batch, update: Callable[[float, str], None]
) -> tuple[Calibration, float]:
    """Runs the batch, and returns the calibration and the share of the noise that it removes."""
    options, route, samples = run.options, batch.route, []
    assert route.device
    for done, (case, job) in enumerate(batch.jobs, 1):
        request = draw(case, route, options.planned_shots, options)
        answer = run.engine.sender.send(request, options)
        if not isinstance(answer.reply.result, Tally):
            raise UsageError(f"{route}: calibration stopped at job {done}: {answer.reply.message}")
        ideal = reference.simulate(case.circuit).probabilities
        samples.append(noise_fit.Sample(job, ideal, answer.distribution))
        update(done / len(batch.jobs), f"{done:,} of {len(batch.jobs):,} jobs")
    fit, loads = noise_fit.fit(samples), (each.job.load for each in samples)
    calibration = Calibration(
        format=FORMAT,
        sdk=route.sdk,
        factory=route.device.factory.function,
        device=batch.identity,
        made=datetime.now(UTC).replace(microsecond=0),
        shots=len(samples) * options.planned_shots,
        weights=fit.weights,
        error_scale=fit.error_scale,
        qubits=batch.qubits,
        load=tuple(round(max(each), 6) for each in zip(*loads, strict=True)),
    )
    return calibration, fit.removed
