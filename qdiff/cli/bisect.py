"""This module reads the arguments of `qdiff bisect`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from qdiff.cli.flags import Flags, comparing


@comparing("max_growth", "reference", "sweep", "verbose")
def bisect(
    flags: Flags,
    sdk: Annotated[str, Argument(metavar="SDK", help="Such as qiskit, cirq or pytket.")],
    file: Annotated[str, Argument(metavar="FILE", help="A circuit that shows the fault.")],
    good: Annotated[str, Option(metavar="VERSION", help="A release without the fault.")],
    bad: Annotated[str, Option(metavar="VERSION", help="A release with it.")],
) -> int:
    """Name the first bad release, or the first fixed one.

    It exits with 0 once it has, and with 2 if the bad release has no fault that the good one lacks.

    \b
    Examples:
      qdiff bisect qiskit circuit.qasm --good 2.0.0 --bad 2.5.0
      qdiff bisect cirq circuit.qasm --bad 1.4.1 --good 1.7.0 -b cirq+import
    """
    from qdiff.commands.bisect import command
    from qdiff.regression.release_pairs import check_routes, on_releases

    options = on_releases(flags.options(reference=True), sdk, [good, bad])
    if flags.backends:
        check_routes(flags.options(), sdk)
    return command.run(sdk, file, good, bad, options, flags.output())
