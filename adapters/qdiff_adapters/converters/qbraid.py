"""qBraid's `transpile` chains conversions along the shortest path that does not raise."""

from __future__ import annotations

import contextlib
import importlib
from collections.abc import Iterator
from functools import partial
from typing import Any

from qdiff_adapters.converters.interface import Converter, Job, Through
from qdiff_adapters.script import Script

_REFUSALS = ("ProgramConversionError", "CircuitConversionError", "ConversionPathNotFoundError")


def _convert(script: Script, circuit: Any, job: Job) -> Any:
    if type(script.peek(circuit)).__name__ == "QuantumScript":  # it knows PennyLane's tape alone
        circuit = script.let("tape", script.helper(_as_tape)(circuit))
    return script.take("qbraid", "transpile")(circuit, job.target)


def _as_tape(circuit: Any) -> Any:
    import pennylane as qml

    with qml.tape.QuantumTape() as tape:
        for each in circuit:
            qml.apply(each)
    return tape


def _refusal(error: BaseException) -> str | None:
    """`transpile` documents these errors, and lists in them what each path has raised."""
    if type(error).__name__ not in _REFUSALS:
        return None
    lines = [line for line in str(error).splitlines() if line.strip()]
    return next((e for e in lines if not e.startswith(("Failed to", "Conversion "))), str(error))


@contextlib.contextmanager
def _watching(through: Through) -> Iterator[None]:
    edge = importlib.import_module("qbraid.transpiler.edge").Conversion
    own = edge.convert

    def convert(self: Any, program: Any) -> Any:
        return through(f"{self.source}_to_{self.target}", "qbraid", partial(own, self), program)

    edge.convert = convert
    try:
        yield
    finally:
        edge.convert = own


CONVERTER = Converter(
    packages=("qbraid", "pyqasm"),
    convert=_convert,
    refusal=_refusal,
    load=lambda source, target: importlib.import_module("qbraid.transpiler").ConversionGraph(),
    watching=_watching,
)
