"""This module reads the arguments of `qdiff regress`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from qdiff._errors import UsageError
from qdiff._files import check_writable
from qdiff.cli.flags import Flags, Paths, Scheduler, Shard, Tags, comparing, parse_shard


@comparing("noise", devices=True)
def regress(
    flags: Flags,
    paths: Paths = None,
    baseline: Annotated[
        Path | None, Option(metavar="FILE", help="What to compare with. Default: known issues.")
    ] = None,
    update_baseline: Annotated[
        bool, Option("--update-baseline", help="Write these results to the baseline.")
    ] = False,
    runs_all: Annotated[
        bool, Option("--all", help="Run every circuit on every route, and not a selection.")
    ] = False,
    caches: Annotated[
        bool, Option("--cache/--no-cache", help="Reuse earlier results where nothing has changed.")
    ] = True,
    tags: Tags = None,
    scheduler: Scheduler = None,
    shard: Shard = None,
) -> int:
    """Say what has changed since a baseline.

    Unless -b names a route, it runs every route, on circuits that between them have every
    feature. It exits with 1 only for what got worse.

    \b
    Examples:
      qdiff regress circuits/ --baseline baseline.toml --update-baseline
      qdiff regress circuits/ --baseline baseline.toml --junit qdiff.xml
      qdiff regress --tag dynamic -b qiskit
    """
    if update_baseline:
        if not baseline:
            raise UsageError("--update-baseline needs --baseline FILE")
        check_writable(baseline)
    if baseline and baseline.resolve() in {Path(p).resolve() for p in flags.outputs.values()}:
        raise UsageError(f"a report would overwrite the baseline {baseline}")
    from qdiff.commands.regress import command
    from qdiff.regression.many_circuits import Workload

    output = flags.output()
    workload = Workload(paths or (), tags or (), parse_shard(shard), scheduler, flags.verbose)
    # A scheduler's workers outlive a run, and so may hold code that has since been edited.
    options = flags.options().using(caches=caches and not scheduler)
    return command.run(workload, baseline, update_baseline, runs_all, options, output)
