"""This module reads a native as the moves that `branches` follows, and measures its size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from pytket.circuit import Op, OpType

from qdiff_adapters import branches, lift_gates
from qdiff_adapters.circuit import Condition, If, Measure, Reset, Store
from qdiff_adapters.circuit.conditions import TRUE, assume, bits_of
from qdiff_adapters.interface import Size
from qdiff_adapters.last_native import kept_for_last_native
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pytket.commands import Reader
from qdiff_adapters.pytket.native import Native


class Reading(NamedTuple):
    """In a reading, places and records are those of the circuit's sorted qubits and bits."""

    moves: Sequence[branches.Move]  # each `Apply` holds an `Op` and its places
    operations: int
    obstacle: str = ""  # why there are no moves


@kept_for_last_native
def reading_of(native: Native) -> Reading:
    circuit = native.circuit
    reader = Reader(circuit.n_bits, _applied, _reordering)
    operations = sum(reader.surveyor.survey(each.op).operations for each in circuit)
    try:
        bits = {bit: at for at, bit in enumerate(circuit.bits)}
        body = reader.read(circuit, range(circuit.n_qubits), bits)
    except NoMeaning as error:
        return Reading((), operations, str(error))
    return Reading(list(_moves(body)), operations)


def size(native: Native) -> Size:
    """Measures a native. Scratch bits do not count, since passes may add and drop them."""
    reading, present = reading_of(native), set(native.circuit.bits)
    bits = native.num_left_out + sum(bit in present for bit in native.bits.values())
    dynamic = branches.count_dynamic(reading.moves)
    return Size(native.circuit.n_qubits, bits, reading.operations, dynamic)


def _applied(op: Any, places: Sequence[int]) -> list[branches.Apply]:
    return [branches.Apply((op, list(places)), places)]


def _reordering(sources: Sequence[int], places: Sequence[int]) -> list[branches.Apply]:
    pairs = ([places[at] for at in each.qubits] for each in lift_gates.permutation(sources))
    return [move for pair in pairs for move in _applied(Op.create(OpType.SWAP), pair)]


def _moves(body: Sequence[Any]) -> Iterator[branches.Move]:
    for each in body:
        if isinstance(each, branches.Apply):
            yield each
        elif isinstance(each, Measure):
            yield branches.Collapse(each.qubit, each.bit)
        elif isinstance(each, Reset):
            yield branches.Collapse(each.qubit, None, reset=True)
        elif isinstance(each, Store):
            yield branches.Assign(each.bit, partial(_holds, each.value))
        elif isinstance(each, If):
            yield branches.Choose(partial(_holds, each.condition), list(_moves(each.then)))


def _holds(condition: Condition, records: branches.Records) -> bool:
    return assume(condition, {bit: records.get(bit, 0) for bit in bits_of(condition)}) == TRUE
