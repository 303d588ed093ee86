"""This module reads the arguments of `qdiff calibrate`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from qdiff._errors import UsageError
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
    from qdiff.commands.calibrate import command

    options = flags.options(defaults={"shots": _SHOTS}, backends=(device,))
    if device not in options.file.devices:
        raise UsageError(f"{device} is no device: it needs a table [backends.NAME] with a factory")
    return command.run(circuits, qubits, out, options)
