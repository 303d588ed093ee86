"""A job is sized, and its noise bounded, before any shot is spent on it."""

from __future__ import annotations

import math
from typing import NamedTuple

from qdiff._errors import UsageError
from qdiff._text import printable
from qdiff.checks import Task
from qdiff.config.options import DeviceOptions, Options
from qdiff.devices.calibration import Calibration
from qdiff.devices.noise_model import Job
from qdiff.ir.compact import active_qubits, is_static, written_bits
from qdiff.results.model import DeviceFigures
from qdiff_adapters.protocol import CompiledFigures

# Calibration gives averages. The worst input, and the worse of a readout's two errors, can be
# twice that.
_MARGIN = 2
_LEAST_SURVIVAL = 0.4
_LONGEST_SHARE_OF_T1 = 0.5
_FEWEST_SHOTS = 16


class PlannedJob(NamedTuple):
    """This is a job before its shots are drawn. Its oracle is made from it."""

    figures: DeviceFigures
    calibration: Calibration | None
    job: Job
    identity: str  # of the device
    why_skipped: str | None  # if its noise would drown the result

    @property
    def shots(self) -> int:
        return self.figures.shots_planned

    @property
    def survival(self) -> float | None:
        return self.figures.survival


def planned_job(task: Task, compiled: CompiledFigures) -> PlannedJob:
    """Returns the job for a case, given what the device's compiler made of it."""
    circuit, device, options = task.case.circuit, task.route.device, task.options
    assert device
    figures = _figures(compiled, options.file.devices[device.name], options)
    job = Job.of(compiled, circuit.output_bits, written_bits(circuit.body))
    if calibration := _calibration(task, compiled):
        why = calibration.why_outside(job, len(active_qubits(circuit)), is_static(circuit))
    else:
        why = _why_drowned(figures) if options.on_devices.tolerance is None else None
    return PlannedJob(figures, calibration, job, compiled.identity, why)


def _calibration(task: Task, compiled: CompiledFigures) -> Calibration | None:
    route = task.route
    assert route.device
    key = route.sdk, route.device.factory.function
    found: Calibration | None = next(
        (each for each in task.options.on_devices.calibrations if (each.sdk, each.factory) == key),
        None,
    )
    if found and found.device != compiled.identity:
        why = f"--calibration: it is for {found.device}, and {route} is {compiled.identity}"
        raise UsageError(printable(why))
    return found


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
