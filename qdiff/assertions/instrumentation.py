"""This module builds circuits that check a claim when they run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product
from random import Random
from typing import NamedTuple

from qdiff.assertions.frames import frame_of
from qdiff.assertions.methods import METHODS, Check, projection
from qdiff.assertions.sites import FROM_ZERO, NotCheckable, Site, Start, sites_in, without_sites
from qdiff.inputs.circuits import measured
from qdiff_adapters.circuit import (
    Body,
    Circuit,
    Gate,
    If,
    Measure,
    Nested,
    Operation,
    Register,
    Store,
    While,
    bodies_of,
    conditions,
    qubits_in,
    rewrite,
    size_of,
)

_TO_BASIS = {"Z": (), "X": ("h",), "Y": ("sdg", "h")}
_ALL_BASES_UP_TO = 3  # qubits
_MIXED_BASES = 18  # drawn where a part has several qubits


class Instrumented(NamedTuple):
    """This is a circuit that checks one site.

    An outcome holds `width` bits of the check, then the record, and last whether the check ran. A
    site that every run reaches has no such last bit.
    """

    circuit: Circuit
    width: int
    has_reached_bit: bool
    are_flags: bool  # a 1 refutes the claim; if not, the bits are the site's value
    extra_gates: int


def instrumented(circuit: Circuit, site: Site, start: Start, method: str) -> list[Instrumented]:
    """Returns the circuits that prepare the input and check the site. Raises NotCheckable."""
    body = (*start.state.preparation(start.inputs), *without_sites(circuit.body, but=site))
    circuit = replace(circuit, body=body)
    if make := METHODS[method].check:
        return [_continued(circuit, site, make(frame_of(site, start), circuit.num_qubits))]
    if site.claim.kind == "state":
        check = projection(frame_of(site, start), circuit.num_qubits)
        return [_stopped(circuit, site, check, True)]
    path = [type(each) for each in _around(body, site)]
    if While in path[:-1] and not site.claim.is_of_each_run:
        raise NotCheckable("runs would stop here in different rounds of the loop")
    checks = (
        Check(
            [Gate(g, (q,)) for q, b in zip(site.qubits, basis, strict=True) for g in _TO_BASIS[b]],
            site.qubits,
        )
        for basis in _bases(site)
    )
    return [_stopped(circuit, site, check, False) for check in checks]


def unseen_by(method: str, circuit: Circuit, site: Site) -> str:
    """Returns the ways for the claim to be false that the method misses, whatever its shots."""
    if METHODS[method].check:
        return ""
    if any(isinstance(each, While) for each in _around(circuit.body, site)):
        return "the rounds of a while after the first"
    is_partial = site.claim.kind == "separable" and len(site.qubits) > _ALL_BASES_UP_TO
    return "a correlation in the bases that it did not try" if is_partial else ""


def _bases(site: Site) -> list[str]:
    width = len(site.qubits)
    if site.claim.kind not in ("entangled", "separable"):
        return ["Z" * width]
    if width <= _ALL_BASES_UP_TO:
        return ["".join(letters) for letters in product("ZXY", repeat=width)]
    part, rng = site.splits[0][0], Random(0)
    even = [
        "".join(first if place in part else second for place in range(width))
        for first, second in product("ZXY", repeat=2)
    ]
    return even + ["".join(rng.choices("ZXY", k=width)) for _ in range(_MIXED_BASES)]


def _around(body: Body, site: Site) -> list[Nested]:
    """Returns the branches and loops that hold the site, the outermost first."""
    for op in body:
        for inner in bodies_of(op):
            if isinstance(op, Nested) and site in sites_in(inner):
                return [op, *_around(inner, site)]
    return []


def _operations(check: Check, first_bit: int) -> list[Operation]:
    reads = (Measure(qubit, first_bit + i) for i, qubit in enumerate(check.read))
    return [*check.before, *reads, *check.after]


def _stopped(circuit: Circuit, site: Site, check: Check, are_flags: bool) -> Instrumented:
    """Returns the circuit up to the site's first visit, so its bits stay as they were then."""
    bits, width = circuit.num_bits, len(check.read)
    reached, is_nested = bits + width, bool(_around(circuit.body, site))
    waiting = conditions.negate(conditions.is_set(reached))
    reading = _operations(check._replace(after=()), bits)

    def cut(body: Body, is_in_loop: bool) -> Body:
        place = next((i for i, op in enumerate(body) if sites_in([op])), None)
        if place is None:
            return body if is_in_loop else ()
        op, rest = body[place], body[place + 1 :]
        if isinstance(op, While):
            here: Body = (While(conditions.all_of(op.condition, waiting), cut(op.body, True)),)
        elif isinstance(op, Nested):
            here = (op.with_bodies([cut(each, is_in_loop) for each in op.bodies]),)
        else:
            here = (*reading, Store(reached, conditions.TRUE)) if is_nested else tuple(reading)
        return (*body[:place], *here, *([If(waiting, rest)] if is_in_loop and rest else []))

    parts = [("check", bits, width), ("record", 0, bits), ("reached", reached, is_nested)]
    whole = _assembled(circuit, cut(circuit.body, False), parts)
    return Instrumented(whole, width, is_nested, are_flags, size_of(check.before))


def _continued(circuit: Circuit, site: Site, check: Check) -> Instrumented:
    bits, width, around = circuit.num_bits, len(check.read), _around(circuit.body, site)
    here = _latched(check, bits, around)
    if around:
        here.append(Store(bits + width, conditions.TRUE))
    body = rewrite(circuit.body, lambda op: here if op is site else (op,))
    whole = _assembled(
        circuit, body, [("check", bits, width), ("reached", bits + width, bool(around))]
    )
    return Instrumented(whole, width, bool(around), True, size_of([*check.before, *check.after]))


def _latched(check: Check, first_bit: int, around: Sequence[Nested]) -> list[Operation]:
    """Returns the check's operations, guarded so that a loop's later round wipes out no failure."""
    operations = _operations(check, first_bit)
    if not any(isinstance(each, While) for each in around):
        return operations
    flags = tuple(range(first_bit, first_bit + len(check.read)))
    return [If(conditions.Equals(flags, 0), tuple(operations))]


def _assembled(circuit: Circuit, body: Body, outputs: Sequence[tuple[str, int, int]]) -> Circuit:
    width, taken = circuit.num_qubits, {each.name for each in circuit.qubit_registers}

    def free(name: str) -> str:
        name = next(each for each in (name + "_" * n for n in count()) if each not in taken)
        taken.add(name)
        return name

    bits = tuple(Register(free(name), start, int(size)) for name, start, size in outputs if size)
    spare = max(qubits_in(body), default=0) + 1 - width
    qubits = circuit.qubit_registers
    if spare > 0:
        qubits += (Register(free("spare"), width, spare),)
    num_bits = max([circuit.num_bits, *(each.start + each.size for each in bits)])
    return Circuit(qubits, bits, num_bits, body)


def with_every_check(
    circuit: Circuit, lines: Sequence[int], method: str
) -> tuple[Circuit, list[int]]:
    """Returns the circuit with all its checks, from |0...0>, and the lines that were left out.

    Each site that can be checked gets a register that is named for its line.

    The checks share their spare qubits, since a true claim leaves those at 0.
    """
    make, circuit = METHODS[method].check, measured(circuit)
    assert make
    outputs = [(each.name, each.start, each.size) for each in circuit.bit_registers]
    bits, left_out = circuit.num_bits, []

    def checked(op: Operation) -> Iterator[Operation]:
        nonlocal bits
        if not isinstance(op, Site):
            yield op
            return
        try:
            check = make(frame_of(op, FROM_ZERO), circuit.num_qubits)
        except NotCheckable:
            left_out.append(lines[op.number])
            return
        outputs.append((f"assert_{lines[op.number]}", bits, len(check.read)))
        yield from _latched(check, bits, _around(circuit.body, op))
        bits += len(check.read)

    return _assembled(circuit, rewrite(circuit.body, checked), outputs), left_out
