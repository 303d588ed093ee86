"""This module shows, for a script, what a converted circuit does in its own SDK."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from qdiff_adapters.conversion_messages import Conversion, InTarget
from qdiff_adapters.converters.meanings import values_for
from qdiff_adapters.interface import Adapter, Unsupported
from qdiff_adapters.lifter_interface import Lifter
from qdiff_adapters.protocol import Expressions, Request, Shots, Tally
from qdiff_adapters.recorder import Recorder, real
from qdiff_adapters.request_state import Built, ReplySoFar
from qdiff_adapters.script import Script
from qdiff_adapters.simulation import Simulation


class Converted(NamedTuple):
    """This is a circuit and its conversion, each with its lifter, and their parameters' values."""

    reader: Lifter
    source: Any
    writer: Lifter
    circuit: Any
    values: Mapping[str, float]
    conversion: Conversion

    def bound(self, script: Script) -> Any:
        """Returns the converted circuit with the values in it."""
        values = values_for(self.writer, script.peek(self.circuit), self.values)
        return self.writer.bind(script, self.circuit, values)


def note_overlap(script: Script, converted: Converted, so_far: ReplySoFar) -> None:
    """Writes down both SDKs' own matrices of their circuits, and notes how alike they are."""
    reader, writer = converted.reader, converted.writer
    if not (reader.matrix and writer.matrix):
        raise Unsupported("an adapter has no matrix of a circuit")
    source = reader.bind(script, converted.source, converted.values)
    before = script.let("before", reader.matrix(script, source))
    after = script.let("after", writer.matrix(script, converted.bound(script)))
    width = len(script.peek(after)).bit_length() - 1
    if width > 1 and reader.is_little_endian != writer.is_little_endian:
        order = [int(format(index, f"0{width}b")[::-1], 2) for index in range(1 << width)]
        listed = script.let("other_qubit_order", order)
        after = script.let("reordered", after[listed].T[listed].T)
    product = script.module("numpy", "np").vdot(before, after) / (1 << width)
    overlap = complex(script.peek(script.let("overlap", product)))
    so_far.note(overlap=(overlap.real, overlap.imag))


def note_listing(script: Recorder, converted: Converted, so_far: ReplySoFar) -> None:
    """Notes an expression that spells the converted circuit out, and what it comes to now."""
    listed = script.helper(converted.writer.listing or _as_text)(converted.circuit)
    text = repr(script.peek(listed))
    so_far.note(expressions=Expressions("listing", script.source(listed), text))


def _as_text(circuit: Any) -> str:
    return str(circuit)


def simulated(
    script: Script, request: Request, converted: Converted, target: Adapter, so_far: ReplySoFar
) -> Tally:
    """Answers an `InTarget`."""
    assert isinstance(request.query, InTarget)
    query, name = request.query
    (offered,) = (each.options for each in target.simulators if each.name == name)
    options = {option: values[0] for option, values in offered.items()}
    request = request._replace(query=query, simulator=(name, options))
    native = converted.writer.adopt(script, converted.bound(script), [], [])
    if request.turns and target.with_input:
        native = target.with_input(script, native, [*map(tuple, request.turns)])
    built = Built(native, target.size(real(native)), "")
    so_far.append("sizes", built.size)
    simulation = Simulation(target, so_far)
    if isinstance(query, Shots):
        return simulation.shots(script, request, built, query)
    return simulation.exact(script, request, built)
