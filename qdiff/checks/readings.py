"""This module reads the programs on a converter's way, and holds two of them to each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from qdiff import qasm
from qdiff.checks import exports
from qdiff.checks.compiled_output import Output
from qdiff.checks.correspondence import Named, Pairs, by_order_of_use, correspondences
from qdiff.ir.compact import split_final_measurements
from qdiff.workers import lifted
from qdiff_adapters.circuit import Circuit, Measure, walk
from qdiff_adapters.conversion_messages import Meaning

_OTHER_READING = "takes a documented approximation of a gate, or another reading of OpenQASM"
_ORDER_OF_USE = "numbers the qubits in the order of their first use, as their SDK does by default"


class Unreadable(ValueError):
    """A program is of a kind that qdiff cannot read, which is no fault of it."""


def readings_of(meaning: Meaning) -> list[Named]:
    """Returns what it means, and then any other documented reading. Raises if it has none."""
    if meaning.unreadable:
        raise Unreadable(meaning.unreadable)
    if not meaning.payload:
        return [Named(each) for each in _of_text(meaning.text)]
    exact, approximate = lifted.decode(meaning.payload), lifted.decode(meaning.payload, True)
    distinct = [exact] if exact == approximate else [exact, approximate]
    return [
        Named(each, meaning.labels, meaning.bit_identity, meaning.order_of_use) for each in distinct
    ]


def _of_text(text: str) -> list[Circuit]:
    """A text between two hops need not be strict OpenQASM, as long as the next hop takes it."""
    try:
        program = qasm.read_text(text, dialect=exports.SPECIFICATION)
        other = qasm.Dialect(**dict.fromkeys(program.dialect_sensitive, True))
        others = [qasm.read_text(text, dialect=other)] if program.dialect_sensitive else []
    except qasm.QasmError as error:
        raise Unreadable(error.message) from None
    return [each.circuit for each in (program, *others)]


def pairings(
    sources: Sequence[Named], targets: Sequence[Named]
) -> Iterator[tuple[str, Circuit, Output]]:
    """Yields each way to hold the two to each other, with the convention that it takes, if any."""
    for number, (source, target) in enumerate(product(sources, targets)):
        plainly = _OTHER_READING if number else ""
        for convention, pair in ((plainly, correspondences), (_ORDER_OF_USE, by_order_of_use)):
            for qubits, bits in pair(source, target):
                made = _without_readouts(source.circuit, target, qubits, bits)
                yield convention, source.circuit, placed(source.circuit, made, qubits, bits)


def _without_readouts(source: Circuit, target: Named, qubits: Pairs, bits: Pairs) -> Circuit:
    """Returns the target without the final measurements that stand for none of the source's.

    A circuit whose bits have no identity must return something, so it may read more qubits. One
    whose bit the source overwrites has no partner either, but still collapses its qubit.
    """
    if target.bit_identity != "none":
        return target.circuit
    rest, final = split_final_measurements(target.circuit)
    due = Counter(qubits.get(op.qubit) for op in walk(source.body) if isinstance(op, Measure))
    due.subtract(op.qubit for op in walk(rest) if isinstance(op, Measure))
    owed = (each for each in final if each.bit in bits.values() or due[each.qubit] > 0)
    return replace(target.circuit, body=(*rest, *owed))


def placed(source: Circuit, made: Circuit, qubits: Pairs, bits: Pairs) -> Output:
    """Returns the output, in which a qubit with no partner gets a new and idle one."""
    spare = iter(range(made.num_qubits, made.num_qubits + source.num_qubits))
    places = [qubits[q] if q in qubits else next(spare) for q in range(source.num_qubits)]
    if (width := max(places, default=-1) + 1) > made.num_qubits:
        made = replace(made, qubit_registers=Circuit.of(width, 0, ()).qubit_registers)
    return Output(made, places, places, bits)
