"""This module reads the arguments of `qdiff locate`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff.cli.flags import REPORTS, Flags, sharing


@sharing("seed", "param", "max_qubits", "config", *REPORTS)
def locate(
    flags: Flags,
    good: Annotated[str, Argument(metavar="GOOD", help="The version that works.")],
    bad: Annotated[str, Argument(metavar="BAD", help="The version that may not.")],
    suite: Annotated[Path | None, Argument(metavar="[SUITE]", help="A TOML file of tests.")] = None,
    inputs: Annotated[
        str | None, Option(metavar="QUBITS", help="Without a suite: those that take input.")
    ] = None,
) -> int:
    """Name the edits that broke a circuit.

    A version must pass the suite; with none, its assertions; with none, be equivalent to GOOD.

    \b
    Examples:
      qdiff locate old.qasm new.qasm
      qdiff locate old.qasm new.qasm adder.toml
      git show HEAD:adder.qasm | qdiff locate - adder.qasm --inputs a,b

    Exit status: 0 BAD is no worse; 1 it is worse; 2 trouble, or GOOD fails too.
    """
    if suite and inputs:
        raise UsageError("a suite names its own input qubits, so it takes no --inputs")
    from qdiff.commands.locate import command

    output = flags.output()
    return command.run(good, bad, suite, inputs, flags.options(), output)
