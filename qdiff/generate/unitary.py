"""This module writes statements that hold no others and measure nothing.

One that finds no room returns no lines.
"""

from __future__ import annotations

from dataclasses import replace
from random import Random

from qdiff.generate.draft import Draft, Group, Lines, Scope
from qdiff.generate.palette import neighbours


def gates(draft: Draft, scope: Scope) -> Lines:
    return draft.calls(neighbours(draft.palette, draft.rng, range(len(scope.qubits))), scope)


def user_gate(draft: Draft, scope: Scope) -> Lines:
    own = {n: kind for n, kind in draft.palette.kinds.items() if n not in draft.style.gates}
    gate = replace(draft.palette, kinds=own).gate(draft.rng, range(len(scope.qubits)))
    return draft.calls([gate], scope) if gate else []


def barrier(draft: Draft, scope: Scope) -> Lines:
    rng = draft.rng
    some = ", ".join(rng.sample(scope.qubits, rng.randint(1, len(scope.qubits))))
    whole = rng.choice(draft.qubit_registers).text
    if draft.style.version == 3 and rng.random() < 0.2:
        return ["barrier;"]
    return [f"barrier {rng.choice((some, whole))};"]


def broadcast(draft: Draft, scope: Scope) -> Lines:
    return _over(draft, scope, draft.qubit_registers) if scope.depth == 0 else []


def sliced(draft: Draft, scope: Scope) -> Lines:
    rng = draft.rng
    registers = [each for each in draft.qubit_registers if not each.is_scalar]
    if not registers or scope.depth:
        return []
    slices = [_slice(rng.choice(registers), rng) for _ in range(4)]
    if rng.random() < 0.7:
        return _over(draft, scope, slices)
    alias = replace(slices[0], text=draft.names.fresh("part"))
    elements = tuple(f"{alias.text}[{place}]" for place in range(len(alias.members)))
    used = rng.choice((_over(draft, scope, [alias]), gates(draft, replace(scope, qubits=elements))))
    return [f"let {alias.text} = {slices[0].text};", *used]


def index_set(rng: Random, size: int) -> tuple[str, list[int]]:
    """Draws indices below `size`, and spells them as a set or an inclusive range's inside."""
    if rng.random() < 0.25:
        chosen = rng.sample(range(size), rng.randint(1, size))
        return f"{{{', '.join(map(str, chosen))}}}", chosen
    low, high = sorted((rng.randrange(size), rng.choice((rng.randrange(size), size - 1))))
    step = rng.choice((1, 1, 1, 1, 2, -1, -2))
    first, last = (low, high) if step > 0 else (high, low)
    text = f"{first}:{last}" if step == 1 else f"{first}:{step}:{last}"
    return text, list(range(first, last + (1 if step > 0 else -1), step))


def _slice(register: Group, rng: Random) -> Group:
    text, indices = index_set(rng, len(register.members))
    return Group(f"{register.text}[{text}]", tuple(register.members[index] for index in indices))


def _over(draft: Draft, scope: Scope, groups: list[Group]) -> Lines:
    """Writes a gate on one of `groups`, and on disjoint others of its size or single qubits."""
    rng = draft.rng
    first = rng.choice(groups)
    others = [each for each in groups if len(each.members) == len(first.members)]
    others += [Group(qubit, (qubit,)) for qubit in rng.sample(scope.qubits, len(scope.qubits))]
    operands, used = [first.text], set(first.members)
    for other in others:
        if used.isdisjoint(other.members):
            operands.append(other.text)
            used.update(other.members)
    gate = draft.palette.gate(rng, range(len(operands)))
    if gate is None:
        return []
    places = tuple(rng.sample(range(len(gate.qubits)), len(gate.qubits)))
    return draft.calls([replace(gate, qubits=places)], replace(scope, qubits=tuple(operands)))
