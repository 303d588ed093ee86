"""These are MorphQ's relations between circuits.

Each returns None unless its precondition holds. The variant that it returns holds both the
transformed circuit and how that circuit's outcomes stand to the original's.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from random import Random

from qdiff.generate.palette import Palette, neighbours
from qdiff.generate.parts import independent_groups, restricted
from qdiff.generate.sites import gaps, sites_in, with_arm
from qdiff.generate.variant import Variant
from qdiff.ir.compact import is_measured, is_static, prepare, renumber
from qdiff.ir.modifiers import inverse
from qdiff_adapters.circuit import Circuit, Gate, If, Operation, Register, While

# The `id` of each operation of this very circuit that can run, or None if that is not known.
Reached = Callable[[Circuit], frozenset[int] | None]
Relation = Callable[[Circuit, Random, Reached], Variant | None]

_MOST_PARTS = 3


def _shuffled(items: Sequence[int], rng: Random) -> dict[int, int]:
    return dict(zip(items, rng.sample(items, len(items)), strict=True))


def _random_gates(circuit: Circuit, palette: Palette, rng: Random) -> list[Gate]:
    qubits = rng.sample(range(circuit.num_qubits), min(circuit.num_qubits, 4))
    return [gate for _ in range(rng.randint(1, 3)) for gate in neighbours(palette, rng, qubits)]


def change_qubit_order(circuit: Circuit, rng: Random, reached: Reached) -> Variant | None:
    if circuit.num_qubits < 2:
        return None
    qubits = _shuffled(range(circuit.num_qubits), rng)
    while all(old == new for old, new in qubits.items()):
        qubits = _shuffled(range(circuit.num_qubits), rng)
    # A condition on a whole register would no longer be one if its bits moved.
    outputs = circuit.output_bits
    bits = _shuffled(outputs, rng) if is_static(circuit) else {bit: bit for bit in outputs}
    changed = replace(circuit, body=renumber(circuit.body, qubits, bits))
    place_of = {bit: place for place, bit in enumerate(outputs)}
    places = tuple(place_of[bits[bit]] for bit in outputs)
    return Variant((changed,), (change_qubit_order.__name__,), places)


def inject_null_effect(circuit: Circuit, rng: Random, reached: Reached) -> Variant | None:
    """Inserts a random subcircuit, followed by its inverse."""
    palette = Palette.for_circuit(circuit, rng)
    gates = _random_gates(circuit, palette, rng)
    if not gates:
        return None
    undone = [palette.inverse_of(gate) or inverse(gate) for gate in reversed(gates)]
    changed = rng.choice(gaps(circuit)).splice(circuit, 0, gates + undone)
    return Variant.of(changed, inject_null_effect.__name__)


def add_unused_register(circuit: Circuit, rng: Random, reached: Reached) -> Variant | None:
    """Adds unused qubits anywhere among the others, or bits if idle qubits would be dropped."""
    taken = {each.name for each in circuit.qubit_registers + circuit.bit_registers}
    name = next(name for number in count() if (name := f"unused{number}") not in taken)
    size, registers = rng.randint(1, 2), circuit.qubit_registers
    place = rng.randint(0, len(registers))
    start = sum(each.size for each in registers[:place])
    later = (each._replace(start=each.start + size) for each in registers[place:])
    changed = replace(
        circuit,
        qubit_registers=(*registers[:place], Register(name, start, size), *later),
        body=renumber(circuit.body, {q: q + size for q in range(start, circuit.num_qubits)}),
    )
    if prepare(changed).num_qubits < changed.num_qubits:
        bit_registers = (*circuit.bit_registers, Register(name, circuit.num_bits, size))
        changed = replace(circuit, bit_registers=bit_registers, num_bits=circuit.num_bits + size)
    places = tuple(range(len(circuit.output_bits)))
    return Variant((changed,), (add_unused_register.__name__,), places)


def split_into_parts(circuit: Circuit, rng: Random, reached: Reached) -> Variant | None:
    """Splits the circuit into parts that share no qubit or bit, whose probabilities multiply."""
    measured, others = independent_groups(circuit)
    if len(measured) < 2:
        return None
    rng.shuffle(measured)
    groups, number = measured + others, min(len(measured), rng.randint(2, _MOST_PARTS))
    shares = [frozenset[int]().union(*groups[first::number]) for first in range(number)]
    laid_out = [bit for share in shares for bit in circuit.output_bits if ~bit in share]
    place_of = {bit: place for place, bit in enumerate(laid_out)}
    return Variant(
        tuple(restricted(circuit, share) for share in shares),
        (split_into_parts.__name__,),
        tuple(place_of.get(bit) for bit in circuit.output_bits),
    )


def change_dead_branch(circuit: Circuit, rng: Random, reached: Reached) -> Variant | None:
    """Fills a branch that is never taken with other gates, empties it, or drops its test."""
    forks = [
        (site, op)
        for site in sites_in(circuit.body)
        if isinstance(op := site.operation, If | While)
    ]
    if not forks or (ran := reached(circuit)) is None:
        return None
    dead = [
        (site, fork, number)
        for site, fork in forks
        for number, arm in enumerate(fork.bodies)
        if id(fork) in ran and arm and id(arm[0]) not in ran
    ]
    if not dead:
        return None
    site, fork, number = rng.choice(dead)
    gates = tuple(_random_gates(circuit, Palette.for_circuit(circuit, rng), rng))
    live = fork.bodies[1 - number] if isinstance(fork, If) else ()
    choices: list[Sequence[Operation]]
    choices = [[with_arm(fork, number, gates)], [with_arm(fork, number, ())], live]
    changed = site.splice(circuit, 1, rng.choice(choices))
    return Variant.of(changed, change_dead_branch.__name__) if is_measured(changed) else None


RELATIONS: list[Relation] = [
    change_qubit_order,
    inject_null_effect,
    add_unused_register,
    split_into_parts,
    change_dead_branch,
]
