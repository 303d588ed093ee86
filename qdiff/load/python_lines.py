"""This module finds the lines of Python behind the OpenQASM that lists an SDK's own circuit."""

from __future__ import annotations

from functools import cache
from itertools import starmap
from pathlib import Path

from qdiff import qasm
from qdiff.checks.case import Case
from qdiff.config.options import Options
from qdiff.engine.engine import Engine
from qdiff.inputs.listing import Line
from qdiff.inputs.native import short_path
from qdiff_adapters.protocol import LiftedCircuit


def python_lines(engine: Engine, options: Options, case: Case) -> dict[int, tuple[Line, ...]]:
    """Returns those that are sure, by line of `case.text`. The user's code runs once more."""
    native = case.native
    if not (native and (native.original.name or native.original.pickled)):
        return {}
    lifted = engine.sender.lift(native.installation, native.original, options, True).result
    if not (isinstance(lifted, LiftedCircuit) and lifted.digest == native.lifted.digest):
        return {}

    @cache
    def line_of(file: str, number: int, text: str) -> Line:
        return Line(short_path(Path(file)), number, text)

    stacks = [tuple(dict.fromkeys(starmap(line_of, each))) for each in lifted.lines]
    found = {}
    for number, span in qasm.write_with_spans(case.written)[1].items():
        # One statement may stand for measurements that several lines made.
        if span.stop <= len(stacks) and len(set(stacks[span.start : span.stop])) == 1:
            found[number] = stacks[span.start]
    return found
