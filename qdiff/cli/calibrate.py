from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from qdiff._errors import UsageError
from qdiff._outputs import CALIBRATION
from qdiff.cli.flags import Flags, sharing

_SHOTS = 2048


@sharing("shots", "seed", "timeout", "config", "dry_run", "submit", "shot_budget")
def calibrate(
    flags: Flags,
    device: Annotated[
        str, Option("-b", "--backend", metavar="DEVICE", help="A device of the configuration.")
    ],
    out: Annotated[Path, Option("--out", metavar="FILE", help="Where to write what is learned.")],
    circuits: Annotated[
        int, Option(metavar="N", min=40, max=5000, help="How many jobs to run.")
    ] = 120,
    qubits: Annotated[
        int | None, Option(metavar="N", min=1, max=12, help="The widest circuit. Default: 5.")
    ] = None,
) -> int:
    """Learn a device's noise, so that --calibration can filter it out.

    Each job has 2,048 shots, unless --shots says otherwise.

    \b
    Examples:
      qdiff calibrate -b lab --config qdiff.toml --out lab.json --dry-run
      qdiff calibrate -b lab --config qdiff.toml --out lab.json --submit --shot-budget 250000
    """
    from qdiff.cli.progress import progress
    from qdiff.cli.streams import tell
    from qdiff.compare import calibrating
    from qdiff.compare.comparison import Comparison
    from qdiff.engine.selection import for_run

    options = flags.options(defaults={"shots": _SHOTS}, backends=(device,))
    if device not in options.devices:
        raise UsageError(f"{device} is no device: it needs a table [backends.NAME] with a factory")
    CALIBRATION.check(out, "--out")
    shots = circuits * options.planned_shots
    if shots > (options.shot_budget or shots) and not options.dry_run:
        raise UsageError(f"this takes {shots:,} shots, which is past --shot-budget; none was spent")
    with Comparison.opened(for_run(options, takes_devices=True), tell) as comparison:
        with progress("compiling"):
            plan = calibrating.plan(comparison, circuits, qubits)
        if options.dry_run:
            print(
                f"Would submit {circuits:,} jobs, {shots:,} shots, on up to {plan.qubits} qubits."
            )
            return 0
        with progress("calibrating") as update:
            calibration, removed = calibrating.calibrate(comparison, plan, update)
        calibration.write(out)
        budget = comparison.selection.budget
        budget.settle()
    print(f"Wrote {out}, for up to {plan.qubits} qubits. Spent {budget.spent:,} shots.")
    print(f"On held-out circuits, the filter removes {removed:.0%} of the Hellinger distance.")
    return 0
