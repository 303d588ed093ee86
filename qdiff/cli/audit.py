"""This module reads the arguments of `qdiff audit`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from qdiff.cli.flags import REPORTS, Flags, sharing
from qdiff.cli.users_environment import users_environment


@sharing("seed", "timeout", "jobs", "known", "known_file", "config", "out", *REPORTS, "verbose")
def audit(
    flags: Flags,
    command: Annotated[list[str], Argument(metavar="-- COMMAND...", help="A program to run.")],
    save: Annotated[
        Path | None,
        Option(metavar="DIR", help="Keep the calls' circuits, for fuzz, regress and releases."),
    ] = None,
) -> int:
    """Run a Python program as it is, and judge the results that the SDKs give it.

    \b
    Examples:
      qdiff audit -- python train.py
      qdiff audit --save seeds/ -- other-env/bin/python -m pytest tests
    """
    options, output = flags.options(), flags.output(aside=True)
    from qdiff.commands import audit

    return audit.run(command, users_environment(), options, output, save, flags.verbose)
