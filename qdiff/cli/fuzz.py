"""This module reads the arguments of `qdiff fuzz`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from qdiff.cli.flags import Flags, Scheduler, Shard, Time, comparing, parse_duration, parse_shard


@comparing("max_growth", "noise", "observable", "gradient", "sweep", "reference")
def fuzz(
    flags: Flags,
    paths: Annotated[
        list[str] | None, Argument(metavar="[SEED...]", help="Files or folders to start from.")
    ] = None,
    time: Time = None,
    count: Annotated[
        int | None, Option(metavar="N", min=1, help="Try this many circuits on each SDK.")
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Go on with the run in --out, or else the latest.")
    ] = False,
    scheduler: Scheduler = None,
    shard: Shard = None,
) -> int:
    """Hunt for bugs, and reduce each to a few gates and a script.

    It runs every route unless -b names one, for 10 minutes unless told otherwise, and saves under
    reports/. It exits with 1 only for a confirmed finding that is not a known issue.

    \b
    Examples:
      qdiff fuzz --time 10m
      qdiff fuzz -b cirq --count 2000 --seed 7 --out hunt
      qdiff fuzz -b qiskit+pass,name=mypkg.CancelCX --count 200
      qdiff fuzz --resume --out hunt --time 1h
    """
    from qdiff.campaign.setup import Extent, defaults
    from qdiff.commands import fuzz
    from qdiff.output.output import Output

    extent = Extent(count, parse_duration(time), parse_shard(shard) if shard else None)
    options, seeds = flags.options(defaults=defaults()), paths or []
    new_output = partial(Output, flags.outputs, is_verbose=flags.verbose)
    if not resume:
        return fuzz.start(seeds, extent, options, new_output, flags.out, scheduler)
    folder = flags.out
    if len(seeds) == 1 and not folder and Path(seeds[0]).is_dir():
        folder = Path(seeds.pop())
    return fuzz.resume(seeds, extent, options, new_output, folder, scheduler, vars(flags))
