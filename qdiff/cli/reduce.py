"""This module reads the arguments of `qdiff reduce`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument

from qdiff.cli.flags import Flags, comparing


@comparing("max_growth", "sweep", "verbose")
def reduce(
    flags: Flags,
    file: Annotated[str, Argument(metavar="FILE", help="A circuit that fails; - is stdin.")],
) -> int:
    """Shrink a failing circuit while it fails in the same way.

    The reduced circuit goes to standard output, and all else to standard error.

    \b
    Examples:
      qdiff reduce big.qasm -b qiskit+transpile,level=3 > small.qasm
      qdiff reduce big.qasm -b cirq --deep --out findings
    """
    from qdiff.commands import reduce

    return reduce.run(file, flags.options(), flags.output(aside=True))
