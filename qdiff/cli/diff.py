"""This module reads the arguments of `qdiff diff`."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff.cli.flags import Flags, comparing

if TYPE_CHECKING:
    from qdiff.config.options import Options

_SMALL_BYTES = 10_000  # a valid one is read twice


@comparing("max_growth", devices=True)
def diff(
    flags: Flags,
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="Circuits' files, FILE.py:NAME, folders, or -.")
    ],
    variants: Annotated[
        int | None, Option(metavar="N", help="Also run N rewritten forms of each circuit.")
    ] = None,
    watch: Annotated[bool, Option("--watch", help="Run again whenever a file is saved.")] = False,
) -> int:
    """Run circuits on each SDK, and compare the results.

    \b
    Examples:
      qdiff diff circuit.qasm
      qdiff diff circuits/ --deep --json report.json
      qdiff diff circuit.qasm -b qiskit+transpile,level=3 -b cirq@1.4.1
      qdiff diff app.py:ansatz --sweep 10
      qdiff diff ansatz.qasm --param theta=pi/3 --mode sampled --detect 0.02
    """
    options = flags.options(variants=variants, outlasts_missing_sdk=True)
    if watch and ("-" in paths or flags.submit):
        raise UsageError("--watch cannot go with standard input, or with --submit")
    if not watch and len(paths) == 1 and not flags.outputs and _is_refused(paths[0], options):
        return 2
    from qdiff.commands import diff

    if watch:
        return diff.watch(paths, options, flags.output, flags.verbose)
    return diff.run(paths, options, flags.output(), flags.verbose)


def _is_refused(path: str, options: Options) -> bool:
    """Reports a typo in a small file before anything heavy is loaded, and says whether it did."""
    from qdiff import qasm
    from qdiff.inputs.folders import SUFFIXES
    from qdiff.inputs.params import InputValues

    try:
        is_qasm = Path(path).suffix.lower() in SUFFIXES and os.path.isfile(path)
        if is_qasm and os.path.getsize(path) < _SMALL_BYTES:
            qasm.read_file(Path(path), params=InputValues(options).for_qasm)
    except qasm.QasmError as error:
        print(f"{error}\n{error.excerpt()}".rstrip(), file=sys.stderr)
        return True
    return False
