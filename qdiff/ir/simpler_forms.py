"""Each pass in this module offers simpler forms of a circuit, the boldest first."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import pi

from qdiff.ir import observables
from qdiff.ir.angles import simpler_angles
from qdiff.ir.compact import renumber, used_bits
from qdiff.ir.modifiers import body_of, controlled, inverses, split_controls
from qdiff.ir.symbolic import Symbolic, simpler_symbols
from qdiff_adapters.circuit import (
    CTRL,
    INV,
    Barrier,
    Body,
    Circuit,
    Definition,
    Gate,
    If,
    Modifier,
    Nested,
    Observable,
    Operation,
    Store,
    Term,
    Undo,
    While,
    qubits_in,
    qubits_of,
    walk,
)
from qdiff_adapters.circuit.conditions import Condition, Equals, Logic, Not
from qdiff_adapters.circuit.gates import GATES

Pass = Callable[[Circuit], Iterator[Circuit]]

# Simplest first. A gate is only ever replaced by one before it, so reduction ends, and one cause
# tends to end in one circuit.
_SIMPLEST = ["h", "x", "s", "t", "rx", "ry", "rz", "p", "cx", "cz", "swap", "ccx", "cswap"]
_RANK = {name: rank for rank, name in enumerate(dict.fromkeys([*_SIMPLEST, *GATES]))}
_EXPONENTS = [2.0, 0.5, -1.0]


def spans(length: int) -> Iterator[tuple[int, int]]:
    """Yields the whole, then halves, quarters and so on down to single items, later ones first."""
    size = length
    while size:
        for end in range(length, 0, -size):
            yield max(0, end - size), end
        size = 0 if size == 1 else (size + 1) // 2


def _in_each_body(change: Callable[[Body], Iterator[Body]]) -> Pass:
    """Makes a pass of a function on one sequence of operations, wherever it is nested."""

    def everywhere(body: Body) -> Iterator[Body]:
        yield from change(body)
        for index, operation in enumerate(body):
            for changed in inside(operation):
                yield (*body[:index], changed, *body[index + 1 :])

    def inside(op: Operation) -> Iterator[Operation]:
        if isinstance(op, Nested):
            for index, inner in enumerate(bodies := op.bodies):
                for body in everywhere(inner):
                    yield op.with_bodies([*bodies[:index], body, *bodies[index + 1 :]])
        elif isinstance(op, Gate) and (old := op.definition) and not op.library:
            for body in everywhere(old.body):
                gates = tuple(each for each in body if isinstance(each, Gate | Barrier))
                yield replace(op, definition=Definition(old.num_qubits, gates))

    return lambda circuit: (replace(circuit, body=body) for body in everywhere(circuit.body))


def _for_each_operation(change: Callable[[Operation], Iterator[Body]]) -> Pass:
    @_in_each_body
    def one_at_a_time(body: Body) -> Iterator[Body]:
        for index, operation in enumerate(body):
            for replacement in change(operation):
                yield body[:index] + replacement + body[index + 1 :]

    return one_at_a_time


@_in_each_body
def delete_operations(body: Body) -> Iterator[Body]:
    for start, end in spans(len(body)):
        yield body[:start] + body[end:]


@_in_each_body
def delete_pairs(body: Body) -> Iterator[Body]:
    """Deletes two operations at once, since gates that undo each other can only go together."""
    if len(body) <= 12:
        for first, second in itertools.combinations(range(len(body)), 2):
            yield body[:first] + body[first + 1 : second] + body[second + 1 :]


@_for_each_operation
def unwrap(op: Operation) -> Iterator[Body]:
    match op:
        case If(_, then, otherwise):
            yield from (arm for arm in (then, otherwise) if arm)
        case While(condition, body):
            yield from (body, (If(condition, body),))
        case Undo():
            yield inverses(op)
        case Gate(definition=Definition()):
            controls, bare = split_controls(op)
            inner = body_of(bare, inverted=bare.modifiers == (INV,))
            if bare.modifiers in ((), (INV,)):
                yield tuple(controlled(g, controls) if isinstance(g, Gate) else g for g in inner)
            elif len(inner) == 1 and isinstance(gate := inner[0], Gate):
                yield (
                    controlled(replace(gate, modifiers=bare.modifiers + gate.modifiers), controls),
                )


@_for_each_operation
def simplify_library_operations(op: Operation) -> Iterator[Body]:
    """Offers the plain lowering, which shows if the SDK's class matters, then simpler payloads."""
    if not (isinstance(op, Gate) and op.definition and op.library):
        return
    yield (replace(op, definition=replace(op.definition, library=None)),)
    controls, bare = split_controls(op)
    for simpler, gone in op.library.simpler():
        kept = (qubit for place, qubit in enumerate(bare.qubits) if place not in gone)
        yield (controlled(replace(simpler.on(*kept), modifiers=bare.modifiers), controls),)


@_for_each_operation
def narrow_definitions(op: Operation) -> Iterator[Body]:
    if isinstance(op, Barrier) and len(op.qubits) > 1:
        yield from ((Barrier(op.qubits[:i] + op.qubits[i + 1 :]),) for i in range(len(op.qubits)))
    if not isinstance(op, Gate) or not op.definition or op.library:
        return
    controls, bare = split_controls(op)
    used = qubits_in(op.definition.body) or [0]
    if len(used) < len(bare.qubits):
        body = renumber(op.definition.body, {qubit: place for place, qubit in enumerate(used)})
        inner = Definition(len(used), tuple(g for g in body if isinstance(g, Gate | Barrier)))
        qubits = op.qubits[: len(controls)] + tuple(bare.qubits[qubit] for qubit in used)
        yield (replace(op, qubits=qubits, definition=inner),)


@_for_each_operation
def simplify_conditions(op: Operation) -> Iterator[Body]:
    match op:
        case If(condition) | While(condition):
            yield from ((replace(op, condition=each),) for each in _simpler_conditions(condition))
        case Store(bit, value):
            yield from ((Store(bit, each),) for each in _simpler_conditions(value))


def _simpler_conditions(condition: Condition) -> Iterator[Condition]:
    match condition:
        case Not(operand):
            yield operand
        case Logic(_, operands):
            yield from operands
        case Equals(bits, value) if len(bits) > 1:
            yield from (Equals((bit,), value >> place & 1) for place, bit in enumerate(bits))
            if value >> len(bits):
                yield Equals(bits[:1], 2)


@_for_each_operation
def drop_modifiers(op: Operation) -> Iterator[Body]:
    if not isinstance(op, Gate):
        return
    place = 0
    for index, modifier in enumerate(op.modifiers):
        before, after = op.modifiers[:index], op.modifiers[index + 1 :]
        qubits = op.qubits[:place] + op.qubits[place + modifier.is_control :]
        yield (replace(op, qubits=qubits, modifiers=before + after),)
        place += modifier.is_control
        simpler = [CTRL] if modifier.kind == "negctrl" else []
        if modifier.kind == "pow":
            simpler = [INV, *(Modifier("pow", k) for k in _before(modifier.exponent, _EXPONENTS))]
        for other in simpler:
            yield (replace(op, modifiers=(*before, other, *after)),)


@_for_each_operation
def simplify_gates(op: Operation) -> Iterator[Body]:
    if not isinstance(op, Gate):
        return
    controls, bare = split_controls(op)
    rank = len(_RANK) if op.definition else _RANK[op.name]
    for name in _SIMPLEST[:rank]:
        params = (op.params or (pi / 2,))[: GATES[name].num_params]
        for qubits in _choices(bare.qubits, GATES[name].num_qubits):
            yield (controlled(Gate(name, qubits, params, bare.modifiers), controls),)
    if not op.modifiers:
        return
    for name in _RANK:  # the same gate without modifiers, where the table has one
        kind = GATES[name]
        fits = kind.num_qubits == len(op.qubits) and kind.num_params == len(op.params)
        if kind.expansion and fits and body_of(same := Gate(name, op.qubits, op.params)) == [op]:
            yield (same,)


def _choices(qubits: tuple[int, ...], count: int) -> list[tuple[int, ...]]:
    if count > len(qubits):
        return []
    return list(dict.fromkeys([qubits[len(qubits) - count :], qubits[:count]]))


@_for_each_operation
def simplify_angles(op: Operation) -> Iterator[Body]:
    if not isinstance(op, Gate):
        return
    for index, angle in enumerate(op.params):
        simpler = simpler_symbols(angle) if isinstance(angle, Symbolic) else simpler_angles(angle)
        for other in simpler:
            yield (replace(op, params=(*op.params[:index], other, *op.params[index + 1 :])),)


def _before(value: float, ranking: list[float]) -> list[float]:
    return ranking[: ranking.index(value)] if value in ranking else ranking


def drop_unused(circuit: Circuit) -> Iterator[Circuit]:
    """Drops unused qubits and bits. It also joins the registers, and makes every bit an output."""
    used = sorted({*qubits_in(circuit.body), *observables.support(circuit.observables)})
    qubits = {qubit: place for place, qubit in enumerate(used)}
    bits = {bit: place for place, bit in enumerate(sorted(used_bits(circuit.body)))}
    width, body = max(1, len(qubits)), circuit.body
    moved = tuple(observables.renumbered(each, qubits) for each in circuit.observables)
    whole = replace(Circuit.of(width, len(bits), renumber(body, qubits, bits)), observables=moved)
    yield whole
    yield replace(
        circuit,
        qubit_registers=whole.qubit_registers,
        body=renumber(body, qubits),
        observables=moved,
    )
    same_qubits = Circuit.of(circuit.num_qubits, len(bits), renumber(body, {}, bits))
    yield replace(same_qubits, observables=circuit.observables)


def simplify_observables(circuit: Circuit) -> Iterator[Circuit]:
    asked = circuit.observables
    for start, end in spans(len(asked)):
        if end - start < len(asked):
            yield replace(circuit, observables=asked[:start] + asked[end:])
    for index, observable in enumerate(asked):
        for other in _simpler_observables(observable):
            yield replace(circuit, observables=(*asked[:index], other, *asked[index + 1 :]))


def _simpler_observables(terms: Observable) -> Iterator[Observable]:
    yield from filter(None, (terms[:start] + terms[end:] for start, end in spans(len(terms))))
    for index, (weight, factors) in enumerate(terms):
        others = [] if weight == 1 else [Term(1.0, factors)]
        for at, (qubit, letter) in enumerate(factors):
            others.append(Term(weight, factors[:at] + factors[at + 1 :]))
            if letter != "Z":
                others.append(Term(weight, (*factors[:at], (qubit, "Z"), *factors[at + 1 :])))
        yield from ((*terms[:index], other, *terms[index + 1 :]) for other in others)


def merge_qubits(circuit: Circuit) -> Iterator[Circuit]:
    used = qubits_in(circuit.body)
    if len(used) > 8:
        return
    together = [set(qubits_of(op)) for op in walk(circuit.body)]
    for kept, gone in itertools.combinations(used, 2):
        if not any({kept, gone} <= qubits for qubits in together):
            yield replace(circuit, body=renumber(circuit.body, {gone: kept}))


PASSES: list[Pass] = [
    simplify_observables,
    delete_operations,
    simplify_library_operations,
    unwrap,
    narrow_definitions,
    drop_modifiers,
    simplify_conditions,
    simplify_gates,
    drop_unused,
    simplify_angles,
    delete_pairs,
    merge_qubits,
]
