"""This module makes a subject of each value that `qml.snapshots` takes inside a QNode."""

from __future__ import annotations

from functools import partial
from typing import Any

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.pennylane import mid_circuit
from qdiff_adapters.pennylane.audit.runs import Run
from qdiff_adapters.pennylane.audit.tapes import Snapshot
from qdiff_adapters.pennylane.sdk import RELEASE
from qdiff_adapters.pennylane.sdk import pennylane as qml
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.recording.observations import entry_of


def subjects_of(run: Run) -> list[Subject]:
    """Returns a subject for each snapshot of a run that has just ended."""
    debugger, operations = getattr(run.device, "_debugger", None), run.tape.operations
    if not getattr(debugger, "active", False):
        return []
    places = [place for place, op in enumerate(operations) if isinstance(op, qml.Snapshot)]
    tags = [operations[place].tag or number for number, place in enumerate(places)]
    taken = getattr(debugger, "snapshots", {})

    def begin(place: int, tag: Any) -> Begun:
        if tags.count(tag) > 1 or tag not in taken or isinstance(taken[tag], list):
            raise Unsupported("its snapshot's tag does not stand for one value")
        # The QNode's layout is that of its own result.
        part = Run(_up_to(run, place), run.device)
        return entry_of(part.begin(None, taken[tag]), lambda _: taken[tag])

    width = run.tape.width()
    return [Subject(width, e, partial(begin, e, tag)) for e, tag in zip(places, tags)]


def _up_to(run: Run, place: int) -> Snapshot:
    """Returns the tape whose result is the snapshot at this place. Raises Unsupported."""
    tape, settings = run.tape, run.tape.operations[place].hyperparameters
    if RELEASE < (0, 42):
        raise Unsupported("this release does not say which shots and wires a snapshot has")
    if run.transforms():
        raise Unsupported("a transform may move gates across a snapshot")
    if mid_circuit.count(tape) or tape.rows() != [None]:
        raise Unsupported("a snapshot is of a batch, or beside a mid-circuit measurement")
    wires = dict.fromkeys(wire for op in tape.operations for wire in op.wires)
    is_listed = settings["measurement"].wires or run.device.wires
    if not (is_listed or all(wire in wires for each in tape.measurements for wire in each.wires)):
        raise Unsupported("it names no wires, so their order is open")
    # The device holds the wires of the later operations from the start.
    operations = [*tape.operations[:place], *map(qml.Identity, wires)]
    shots = tape.shots if settings["shots"] == "workflow" else settings["shots"]
    return Snapshot(operations, [settings["measurement"]], shots)
