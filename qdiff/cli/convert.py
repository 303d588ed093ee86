"""This module reads the arguments of `qdiff convert`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from qdiff.cli.flags import Flags, sharing


@sharing("param", "seed", "timeout", "config")
def convert(
    flags: Flags,
    file: Annotated[str, Argument(metavar="INPUT", help="A file, FILE.py:NAME, or - for stdin.")],
    to: Annotated[str, Option(metavar="FORM", help="qasm2, qasm3, or an SDK such as cirq.")],
) -> int:
    """Print a circuit as OpenQASM, or as the Python that builds it in an SDK.

    \b
    Examples:
      qdiff convert app.py:ansatz --to qasm3 --param random
      qdiff convert program.quil --to qiskit > program.py
    """
    from qdiff.commands import convert

    return convert.run(file, to, flags.options())
