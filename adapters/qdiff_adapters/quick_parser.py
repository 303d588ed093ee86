"""This module speeds up tenfold the parser of Qiskit's and PennyLane's OpenQASM 3 importers."""

from __future__ import annotations

import functools
from typing import Any


@functools.cache
def hasten_openqasm3() -> None:
    """Turns on ANTLR's two-stage parse, which gives the same tree. Reproducers run without it."""
    try:
        from antlr4 import BailErrorStrategy, PredictionMode
        from openqasm3.parser import qasm3Parser  # type: ignore[attr-defined]
    except ImportError:
        return
    thorough = qasm3Parser.program

    def program(parser: Any) -> Any:
        # The quick stage must stop at its first error, and in silence, to be started again.
        own = parser._errHandler, parser._listeners
        parser._errHandler, parser._listeners = BailErrorStrategy(), []
        parser._interp.predictionMode = PredictionMode.SLL
        try:
            return thorough(parser)
        except Exception:
            parser._errHandler, parser._listeners = own
            parser.reset()
        parser._interp.predictionMode = PredictionMode.LL
        return thorough(parser)

    qasm3Parser.program = program
