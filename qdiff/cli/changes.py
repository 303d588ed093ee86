"""This module reads the arguments of `qdiff changes`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from qdiff.cli.flags import Flags, comparing, parse_duration


@comparing(
    "noise",
    "reference",
    "known",
    "known_file",
    "param",
    "sweep",
    "observable",
    "gradient",
    "max_growth",
)
def changes(
    flags: Flags,
    base: Annotated[str, Option(metavar="REF", help="The branch, tag or commit to compare with.")],
    checkout: Annotated[
        Path, Argument(metavar="[CHECKOUT]", help="Default: the current one.")
    ] = Path(),
    time: Annotated[
        str | None,
        Option(metavar="DURATION", help="How long to try, after the set-up. Default: 3m."),
    ] = None,
    count: Annotated[int | None, Option(metavar="N", min=1, help="Try this many circuits.")] = None,
    annotations: Annotated[
        Path | None, Option(metavar="FILE", help="Write annotations for GitHub Actions here.")
    ] = None,
) -> int:
    """Check whether a change to an SDK, or to your own pass, breaks anything.

    It builds both sides, aims at the changed lines, and exits with 1 for a fault that the base
    lacks. Uncommitted edits count.

    \b
    Examples:
      qdiff changes --base main
      qdiff changes ~/src/Cirq --base origin/main --time 10m
      qdiff changes --base main -b qiskit+pass,name=mypkg.CancelCX
    """
    from qdiff.campaign.setup import Extent, defaults
    from qdiff.commands.changes import command

    extent = Extent(count, parse_duration(time), None)
    options = flags.options(defaults=defaults())
    return command.run(checkout, base, extent, options, flags.output(), annotations)
