"""This module finds which qubits and bits of a converted circuit stand for those of its source.

Names decide where they have come through. Otherwise the order must be kept, though a converter may
close the gaps between qubits. docs/passes.md states the rules.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from qdiff.ir.compact import written_bits
from qdiff_adapters.circuit import Barrier, Circuit, Gate, Measure, Register, qubits_of, walk
from qdiff_adapters.conversion_messages import BitIdentity

Pairs = dict[int, int]  # from a qubit or a bit of the source to its partner


class Named(NamedTuple):
    """This is a circuit, with what its SDK calls the qubits and how it tells bits apart."""

    circuit: Circuit
    labels: Sequence[str] = ()  # without them, its registers name the qubits
    bit_identity: BitIdentity = "number"
    order_of_use: Sequence[int] = ()  # as a `Meaning` has it


class _Name(NamedTuple):
    """A name is the words and numbers of a label, or those of a register and an index in it."""

    words: tuple[str, ...]
    index_in_register: int | None = None
    is_alone: bool = True  # in its register, so that a converter may leave the index out

    def spelled(self, is_short: bool, prefix: str = "") -> tuple[str, ...]:
        words = self.words[1:] if self.words[:1] == (prefix,) else self.words
        has_index = self.index_in_register is not None and not (is_short and self.is_alone)
        return (*words, str(self.index_in_register)) if has_index else words


def correspondences(source: Named, target: Named) -> Iterator[tuple[Pairs, Pairs]]:
    """Yields the qubits' and the bits' partners for each allowed reading, the likeliest first."""
    for qubits in _distinct(_of_qubits(source, target)):
        for bits in _distinct(_of_bits(source, target, qubits)):
            yield qubits, bits


def by_order_of_use(source: Named, target: Named) -> Iterator[tuple[Pairs, Pairs]]:
    """Does what `correspondences` does, where the source's SDK numbers qubits as they come up."""
    if source.order_of_use:
        places = {qubit: place for place, qubit in enumerate(source.order_of_use)}
        qubits = _paired(places, _numbers(_qubit_names(target)))
        yield from ((qubits, bits) for bits in _distinct(_of_bits(source, target, qubits)))


def by_measurements(source: Named, target: Named) -> Iterator[tuple[Pairs, Pairs]]:
    """Yields the partners that there would be if neither a bit's name nor its place counted."""
    for qubits in _distinct(_of_qubits(source, target)):
        yield qubits, _by_measurement(source.circuit, target.circuit, qubits)


def _of_qubits(source: Named, target: Named) -> list[Pairs]:
    ours, theirs = _qubit_names(source), _qubit_names(target)
    acting, acted_on = _acting(source.circuit), _acting(target.circuit)
    if by_name := _by_name(ours, theirs, acting):
        return [by_name]
    touched = {q for op in walk(source.circuit.body) for q in qubits_of(op)}
    readings = _by_number(ours, theirs, [touched, acting])
    return sorted(readings, key=lambda pairs: len(acted_on ^ {pairs.get(q, ~q) for q in acting}))


def _of_bits(source: Named, target: Named, qubits: Pairs) -> list[Pairs]:
    ours, theirs = _names(source.circuit.bit_registers), _names(target.circuit.bit_registers)
    written = written_bits(source.circuit.body) & ours.keys()
    identities = source.bit_identity, target.bit_identity
    if "none" not in identities and (by_name := _by_name(ours, theirs, written)):
        return [by_name]
    readings = [] if target.bit_identity == "none" else _by_number(ours, theirs, [written])
    if identities[0] != "number" or identities[1] == "none":
        readings.insert(0, _by_measurement(source.circuit, target.circuit, qubits))
    return readings


def _by_name(ours: Mapping[int, _Name], theirs: Mapping[int, _Name], owed: set[int]) -> Pairs:
    """Returns the pairs if each of their names is one of ours, and none that is owed is missing.

    Cirq's exporter puts `m_` before a key.
    """
    for is_short, are_short, prefix in product((False, True), (False, True), ("", "m")):
        found = _paired(
            {each: name.spelled(is_short) for each, name in ours.items()},
            {each: name.spelled(are_short, prefix) for each, name in theirs.items()},
        )
        if len(found) == len(theirs) and owed <= found.keys():
            return found
    return {}


def _by_number(
    ours: Mapping[int, _Name], theirs: Mapping[int, _Name], subsets: Sequence[Collection[int]]
) -> list[Pairs]:
    """Pairs them by place, by the numbers in our names, and by place in a subset of their size."""
    numberings = [_places(ours), _numbers(ours)]
    numberings += [_places(each) for each in subsets if len(each) == len(theirs)]
    # The number in a lone register's name may mean nothing, as in Qiskit's made-up `q81`.
    is_lone = [name.index_in_register for name in theirs.values()] == [0]
    # Only in `3` or `q(3)` is the number surely an address. Other names may count from anywhere.
    are_addresses = all(name.spelled(True)[:-1] in ((), ("q",)) for name in theirs.values())
    is_offset = len(theirs) > 1 and not are_addresses
    partners = [_numbers(theirs), _places(theirs)] if is_lone or is_offset else [_numbers(theirs)]
    return [_paired(each, other) for other in partners for each in numberings]


def _by_measurement(source: Circuit, target: Circuit, qubits: Pairs) -> Pairs:
    """Pairs the bits that hold the same measurement of the same qubit at the end."""

    def last_measurements(circuit: Circuit) -> dict[int, tuple[int, int]]:
        counts, last = Counter[int](), {}
        for op in (each for each in walk(circuit.body) if isinstance(each, Measure)):
            counts[op.qubit] += 1
            last[op.bit] = op.qubit, counts[op.qubit]
        return {bit: last[bit] for bit in circuit.output_bits if bit in last}

    ours = {bit: (qubits.get(q), n) for bit, (q, n) in last_measurements(source).items()}
    return _paired(ours, last_measurements(target))


def _paired(ours: Mapping[int, Hashable], theirs: Mapping[int, Hashable]) -> Pairs:
    """Pairs those with the same key, unless two on one side have it."""
    counts = Counter([*ours.values(), *theirs.values()])
    partners = {key: each for each, key in theirs.items() if counts[key] == 2}
    return {each: partners[key] for each, key in ours.items() if key in partners}


def _places(members: Collection[int]) -> dict[int, int]:
    return {each: place for place, each in enumerate(sorted(members))}


def _numbers(names: Mapping[int, _Name]) -> dict[int, int]:
    """Returns the number in each name, if that is all that tells them apart, or else the places."""
    for is_short in (True, False):
        spelled = {each: name.spelled(is_short) for each, name in names.items()}
        are_numbered = all(
            words and words[-1].removeprefix("-").isdecimal() for words in spelled.values()
        )
        if are_numbered and len({words[:-1] for words in spelled.values()}) == 1:
            return {each: int(words[-1]) for each, words in spelled.items()}
    return _places(names)


def _qubit_names(named: Named) -> dict[int, _Name]:
    labelled = {qubit: _Name(_words(label)) for qubit, label in enumerate(named.labels)}
    return labelled or _names(named.circuit.qubit_registers)


def _names(registers: Sequence[Register]) -> dict[int, _Name]:
    return {
        start + index: _Name(_words(name), index, size == 1)
        for name, start, size in registers
        for index in range(size)
    }


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|(?:(?<!\w)-)?\d+", name))


def _acting(circuit: Circuit) -> set[int]:
    """Returns the qubits of all operations but barriers and identities, which may be dropped."""
    operations = (op for op in walk(circuit.body) if not isinstance(op, Barrier))
    kept = (op for op in operations if not (isinstance(op, Gate) and op.name == "id"))
    return {qubit for op in kept for qubit in qubits_of(op)}


def _distinct(readings: Sequence[Pairs]) -> list[Pairs]:
    return [each for place, each in enumerate(readings) if each not in readings[:place]]
