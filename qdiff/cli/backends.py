"""This module reads the arguments of `qdiff backends`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from qdiff.cli.flags import Flags, sharing


@sharing("backends", "config", "json")
def backends(
    flags: Flags,
    deep: Annotated[
        bool, Option("--deep", help="List the simulators, the steps and the routes of --deep.")
    ] = False,
    check: Annotated[
        str | None, Option(metavar="SPEC", help="Run the conformance suite on this backend.")
    ] = None,
) -> int:
    """List the SDKs, their versions and their routes.

    \b
    Examples:
      qdiff backends
      qdiff backends --deep -b cirq
      qdiff backends --check braket
    """
    from qdiff.commands.backends import command

    output = flags.output()
    if check is not None:
        return command.check(check, flags.options(backends=(check,)), output)
    return command.run(flags.options(outlasts_missing_sdk=True), deep, not flags.backends, output)
