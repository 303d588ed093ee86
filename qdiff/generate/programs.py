"""This module draws whole programs."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from qdiff.generate import declarations, layers, unitary
from qdiff.generate.draft import Draft, Lines, Scope, members
from qdiff.generate.names import Names
from qdiff.generate.palette import Palette
from qdiff.generate.statements import featured, statement
from qdiff.generate.style import draw_style
from qdiff.generate.typography import typeset

_MOST_WIDE_LINES = 70


def generate(rng: Random) -> str:
    """Draws a valid OpenQASM 2 or 3 program, all of whose loops end."""
    style = draw_style(rng)
    draft = Draft(rng, style, Names(style, rng), Palette.of(style.gates, style.modifiers))
    idle = rng.randint(1, 2) if style.has("idle") else 0
    lines = declarations.declare_constants(draft)
    sections = [
        declarations.define_gates(draft) + declarations.define_subroutines(draft),
        declarations.declare_registers(draft, style.width + idle),
    ]
    rng.shuffle(sections)
    lines += sections[0] + sections[1]
    qubits = members(draft.qubit_registers)
    active = [qubits[place] for place in sorted(rng.sample(range(len(qubits)), style.width))]
    lines += _wide_body(draft, active) if style.is_wide else _body(draft, Scope(tuple(active)))
    lines += _readout(draft)
    if style.version == 2:
        return typeset(["OPENQASM 2.0;", 'include "qelib1.inc";'], lines, style, rng)
    version = rng.choice(("3.0", "3.0", "3.0", "3"))
    return typeset([f"OPENQASM {version};", 'include "stdgates.inc";'], lines, style, rng)


def _body(draft: Draft, scope: Scope) -> Lines:
    rng, style = draft.rng, draft.style
    lines = draft.calls(layers.first_layers(style, draft.palette, rng, style.width), scope)
    kinds = featured(draft)
    kinds += [statement] * max(1, rng.choice((2, 3, 4, 5, 6, 8)) - len(kinds))
    rng.shuffle(kinds)
    for kind in kinds:
        lines += kind(draft, scope)
        remaining = tuple(qubit for qubit in scope.qubits if qubit not in draft.retired)
        scope = replace(scope, qubits=remaining or scope.qubits)
    return lines + draft.calls(layers.last_layer(style, rng, len(scope.qubits)), scope)


def _wide_body(draft: Draft, qubits: list[str]) -> Lines:
    """Writes a wide body.

    Most qubits are only flipped, or drawn into a gate or two, so that outcomes stay few.
    """
    rng, style = draft.rng, draft.style
    rng.shuffle(qubits)
    num_busy = rng.randint(2, 4)
    busy, quiet = Scope(tuple(qubits[:num_busy])), qubits[num_busy:]
    flipped = [each.text for each in draft.qubit_registers] if style.has("broadcast") else quiet
    lines = [f"x {each};" for each in flipped]
    lines += draft.calls(layers.first_layers(style, draft.palette, rng, num_busy), busy)
    lines += [f"h {qubit};" for qubit in busy.qubits]
    length, drawn_in = rng.randint(35, _MOST_WIDE_LINES), quiet[: rng.randint(2, 5)]
    while len(lines) < length:
        kind = rng.random()
        if kind < 0.25:
            lines.append(f"cx {rng.choice(quiet)}, {rng.choice(busy.qubits)};")
        elif kind < 0.35:
            lines += unitary.gates(draft, Scope((*busy.qubits, rng.choice(drawn_in))))
        elif kind < 0.4 and style.has("barriers"):
            lines += unitary.barrier(draft, busy)
        else:
            lines += unitary.gates(draft, busy)
    return lines + draft.calls(layers.last_layer(style, rng, num_busy), busy)


def _readout(draft: Draft) -> Lines:
    rng, style = draft.rng, draft.style
    qubits = [each for each in members(draft.qubit_registers) if each not in draft.retired]
    bits = members(draft.results)
    if style.has("overwrite") and rng.random() < 0.7:
        bits = [bit for bit in bits if bit not in draft.written]
    if style.has("readout"):  # of some qubits or of none, into any bits, in any order
        qubits = rng.sample(qubits, rng.randint(0, len(qubits)))
        rng.shuffle(bits)
    registers = list(zip(draft.qubit_registers, draft.results, strict=False))
    is_whole = (qubits, bits) == (members(draft.qubit_registers), members(draft.results))
    is_aligned = all(len(a.members) == len(b.members) for a, b in registers)
    if is_whole and is_aligned and rng.random() < 0.5:
        return [draft.measure(source.text, target.text) for source, target in registers]
    return list(map(draft.measure, qubits, bits))
