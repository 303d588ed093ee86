"""This module reads the arguments of `qdiff releases`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff.cli.flags import (
    Flags,
    Paths,
    Scheduler,
    Shard,
    Tags,
    Time,
    comparing,
    parse_duration,
    parse_shard,
)
from qdiff.cli.users_environment import users_environment

_RELEASE = "A version, latest, or the path of a Python, a wheel or a checkout."


@comparing("noise", "reference")
def releases(
    flags: Flags,
    sdk: Annotated[str, Argument(metavar="SDK", help="Such as qiskit, cirq or pytket.")],
    old: Annotated[str, Argument(metavar="OLD", help=_RELEASE)],
    new: Annotated[str, Argument(metavar="NEW", help="Likewise.")],
    paths: Paths = None,
    time: Time = None,
    tags: Tags = None,
    scheduler: Scheduler = None,
    shard: Shard = None,
    run: Annotated[
        str | None,
        Option(metavar="COMMAND", help="Run this under each release, and compare its calls."),
    ] = None,
) -> int:
    """Compare two releases of one SDK.

    It lists regressions, fixes and changes of support, and exits with 1 on a regression or on
    lost support.

    \b
    Examples:
      qdiff releases qiskit 2.4.0 2.5.0 circuits/
      qdiff releases cirq latest ~/src/Cirq/cirq-core --time 10m
      qdiff releases qiskit 1.4.3 latest -b qiskit+transpile,level=3
      qdiff releases qiskit 1.4.3 2.6.3 --run 'python -m pytest tests'
    """
    from qdiff.commands import releases
    from qdiff.regression.many_circuits import Workload
    from qdiff.regression.release_pairs import check_routes, on_releases

    seconds = parse_duration(time)
    workload = Workload(paths or (), tags or (), parse_shard(shard), scheduler, flags.verbose)
    options = on_releases(flags.options(reference=True), sdk, [old, new])
    if run is not None:
        if paths or time or tags or scheduler or shard or flags.backends:
            raise UsageError("--run takes no circuits, routes, --time, --scheduler or --shard")
        return releases.run_command(run, users_environment(), options, flags.output())
    if flags.backends:
        check_routes(flags.options(), sdk)
    return releases.run(workload, seconds, options, flags.output())
