"""This module reads the arguments of `qdiff envs`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from qdiff.cli.flags import Flags, sharing


@sharing("json")
def envs(
    flags: Flags,
    remove: Annotated[
        list[str] | None, Option(metavar="SPEC", help="Remove this one, or all of an SDK's.")
    ] = None,
    remove_all: Annotated[bool, Option("--remove-all", help="Remove every one.")] = False,
) -> int:
    """List or remove the cached environments of other releases.

    \b
    Examples:
      qdiff envs
      qdiff envs --remove qiskit@1.3.0
    """
    from qdiff.commands import envs

    return envs.run(remove or (), remove_all, flags.output())
