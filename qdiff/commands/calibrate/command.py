"""This module plans a calibration, runs it if that is allowed, and writes what it learned."""

from __future__ import annotations

from pathlib import Path

from qdiff._errors import UsageError
from qdiff._outputs import CALIBRATION
from qdiff.commands.calibrate import jobs
from qdiff.config.options import Options
from qdiff.load.selection import for_run
from qdiff.output.progress import progress
from qdiff.output.streams import tell
from qdiff.run import Run


def run(count: int, qubits: int | None, out: Path, options: Options) -> int:
    """Learns the noise of the options' one device from `count` jobs. It judges nothing."""
    CALIBRATION.check(out, "--out")
    shots = count * options.planned_shots
    if shots > (options.on_devices.shot_budget or shots) and not options.on_devices.dry_run:
        raise UsageError(f"this takes {shots:,} shots, which is past --shot-budget; none was spent")
    with Run.opened(for_run(options, takes_devices=True), tell) as run:
        with progress("compiling"):
            batch = jobs.compile_batch(run, count, qubits)
        if options.on_devices.dry_run:
            print(f"Would submit {count:,} jobs, {shots:,} shots, on up to {batch.qubits} qubits.")
            return 0
        with progress("calibrating") as update:
            calibration, removed = jobs.calibrate(run, batch, update)
        calibration.write(out)
        budget = run.selection.budget
        budget.settle()
    print(f"Wrote {out}, for up to {batch.qubits} qubits. Spent {budget.spent:,} shots.")
    print(f"On held-out circuits, the filter removes {removed:.0%} of the Hellinger distance.")
    return 0
