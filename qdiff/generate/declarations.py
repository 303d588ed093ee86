"""This module writes what a program declares: constants, registers, gates and subroutines."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from qdiff.generate.draft import Draft, Group, Lines, Scope, Subroutine, braced
from qdiff.generate.palette import random_angle
from qdiff.generate.unitary import gates
from qdiff_adapters.circuit.gates import GateKind


def declare_constants(draft: Draft) -> Lines:
    if not draft.style.has("constants"):
        return []
    rng, lines = draft.rng, []
    for _ in range(rng.randint(1, 2)):
        value, name = draft.angle(random_angle(rng), Scope(())), draft.names.fresh("k")
        lines.append(f"const {rng.choice(('float', 'float[64]'))} {name} = {value};")
        draft.constants += (name,)
    return lines


def declare_registers(draft: Draft, width: int) -> Lines:
    rng, style = draft.rng, draft.style
    sizes = [width]
    if style.has("scalars"):
        sizes = [1] * width
    elif style.has("registers", "broadcast") and width > 1:
        fewest = 1 if style.has("registers") else 0
        cuts = rng.sample(range(1, width), min(width - 1, rng.randint(fewest, 2)))
        sizes = [end - start for start, end in pairwise([0, *sorted(cuts), width])]
    flag_sizes = [rng.choice((1, 1, 2, 2, 3)) for _ in range(rng.choice((1, 1, 2)))]
    result_sizes = rng.choice((sizes, [width]))
    if style.has("overwrite") and rng.random() < 0.5:
        result_sizes = [rng.randint(1, width)]
    wanted = [("q", size, draft.qubit_registers) for size in sizes]
    wanted += [("c", size, draft.results) for size in result_sizes]
    wanted += [("m", size, draft.flags) for size in flag_sizes if style.is_dynamic]
    if style.has("registers"):
        rng.shuffle(wanted)
    lines = []
    for stem, size, groups in wanted:
        group, declaration = _register(draft, stem, size)
        groups.append(group)
        lines += declaration
    return lines


def _register(draft: Draft, stem: str, size: int) -> tuple[Group, Lines]:
    style, name = draft.style, draft.names.fresh(stem)
    new, old = ("qubit", "qreg") if stem == "q" else ("bit", "creg")
    if size == 1 and style.has("scalars"):
        return Group(name, (name,)), [f"{new} {name};"]
    group = Group(name, tuple(f"{name}[{index}]" for index in range(size)))
    if style.version == 2 or style.has("old_style"):
        return group, [f"{old} {name}[{size}];"]
    if style.has("constants") and draft.rng.random() < 0.3:
        length = draft.names.fresh("size")
        return group, [f"const int {length} = {size};", f"{new}[{length}] {name};"]
    return group, [f"{new}[{size}] {name};"]


def _formals(draft: Draft) -> Scope:
    rng, style = draft.rng, draft.style
    qubits = draft.names.local(("a", "b", "d")[: rng.randint(1, min(3, style.width))])
    count = 0 if style.is_discrete else rng.choice((0, 1, 2, 2, 3))
    return Scope(qubits, draft.names.parameters(count), depth=1)


def _body(draft: Draft, scope: Scope) -> Lines:
    """Writes a definition's body.

    Most use every parameter, so that it shows if two are mixed up.
    """
    rng = draft.rng
    pieces = [gates(draft, scope) for _ in range(rng.choice((0, 1, 1, 1, 2, 2)))]
    for name in scope.variables:
        if rng.random() < 0.8:
            pieces.append([f"{rng.choice(('rx', 'ry', 'rz'))}({name}) {rng.choice(scope.qubits)};"])
    rng.shuffle(pieces)
    return [line for piece in pieces for line in piece]


def define_gates(draft: Draft) -> Lines:
    """Writes gate definitions. Each joins the palette, so that a later one may call it."""
    if not draft.style.has("user_gates"):
        return []
    lines = []
    for _ in range(draft.rng.choice((1, 1, 2, 3))):
        name, scope = draft.names.fresh("g"), _formals(draft)
        parameters = f"({', '.join(scope.variables)})" if scope.variables else ""
        lines += braced(f"gate {name}{parameters} {', '.join(scope.qubits)}", _body(draft, scope))
        kind = GateKind(len(scope.qubits), len(scope.variables))
        draft.palette = replace(draft.palette, kinds={**draft.palette.kinds, name: kind})
    return lines


def define_subroutines(draft: Draft) -> Lines:
    if not draft.style.has("def"):
        return []
    rng, lines = draft.rng, []
    for _ in range(rng.randint(1, 2)):
        name, scope = draft.names.fresh("f"), _formals(draft)
        formals = [(f"qubit {each}", True) for each in scope.qubits]
        formals += [(f"float[64] {each}", False) for each in scope.variables]
        rng.shuffle(formals)
        head = f"def {name}({', '.join(text for text, _ in formals)})"
        body = _body(draft, scope)
        returns_bit = draft.style.is_dynamic and rng.random() < 0.5
        if returns_bit:
            head += " -> bit"
            body.append(f"return measure {rng.choice(scope.qubits)};")
        lines += braced(head, body)
        takes_qubit = tuple(is_qubit for _, is_qubit in formals)
        draft.subroutines.append(Subroutine(name, takes_qubit, returns_bit))
    return lines
