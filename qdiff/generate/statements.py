"""This module draws statements by the program's features, and writes those that hold others."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from qdiff.generate import classical, unitary
from qdiff.generate.draft import Draft, Lines, Scope, braced, members
from qdiff.generate.palette import random_angle

Statement = Callable[[Draft, Scope], Lines]

_DEEPEST = 2


def featured(draft: Draft) -> list[Statement]:
    """Returns the kinds of statement that the program's features call for, beside plain gates."""
    return [kind for kind, features in _FEATURES if draft.style.has(*features)]


def statement(draft: Draft, scope: Scope) -> Lines:
    kinds = featured(draft) if scope.depth < _DEEPEST else []
    lines = draft.rng.choice(kinds)(draft, scope) if kinds and draft.rng.random() < 0.3 else []
    return lines or unitary.gates(draft, scope)


def _block(draft: Draft, scope: Scope) -> Lines:
    if draft.style.has("empty") and draft.rng.random() < 0.4:
        return []
    inner = replace(scope, depth=scope.depth + 1)
    return [line for _ in range(draft.rng.choice((1, 1, 2))) for line in statement(draft, inner)]


def _branch(draft: Draft, scope: Scope) -> Lines:
    rng, style = draft.rng, draft.style
    flag, lines = classical.flag_to_test(draft, scope)
    head = f"if ({classical.condition(draft, flag)})"
    if style.version == 2 or not style.has("else", "empty", "logic"):
        return lines + [f"{head} {line}" for line in _conditioned(draft, scope)]
    lines += braced(head, _block(draft, scope))
    if style.has("else") and rng.random() < 0.25:
        head = f"}} else if ({classical.condition(draft, flag)})"
        lines[-1:] = braced(head, _block(draft, scope))
    if style.has("else") and rng.random() < 0.8:
        lines[-1:] = braced("} else", _block(draft, scope))
    return lines


def _conditioned(draft: Draft, scope: Scope) -> Lines:
    """Draws a statement that OpenQASM 2 lets follow an `if`."""
    kinds: list[Statement] = [unitary.gates] * 3
    kinds += [each for each in featured(draft) if each in _CONDITIONABLE]
    return draft.rng.choice(kinds)(draft, scope) or unitary.gates(draft, scope)


def _switch(draft: Draft, scope: Scope) -> Lines:
    rng = draft.rng
    flag, lines = classical.flag_to_test(draft, scope)
    values = list(dict.fromkeys(classical.compared_value(draft, flag) for _ in range(3)))
    cut = rng.randint(1, len(values))
    heads = [f"case {', '.join(map(str, each))}" for each in (values[:cut], values[cut:]) if each]
    if rng.random() < 0.6:
        heads.append("default")
    cases = [line for head in heads for line in braced(head, _block(draft, scope))]
    return lines + braced(f"switch ({classical.as_integer(flag)})", cases)


def _for_loop(draft: Draft, scope: Scope) -> Lines:
    rng, counter = draft.rng, draft.names.fresh("i")
    register = rng.choice(draft.qubit_registers)
    walks_qubits = not register.is_scalar and scope.depth == 0 and rng.random() < 0.5
    values, indices = unitary.index_set(rng, len(register.members) if walks_qubits else 4)
    if walks_qubits:
        visited = [register.members[index] for index in indices]
        moving = [f"{register.text}[{counter}]"]
        if max(indices) + 1 < len(register.members):
            visited += [register.members[index + 1] for index in indices]
            moving.append(f"{register.text}[{counter} + 1]")
        fixed = [qubit for qubit in scope.qubits if qubit not in visited]
        scope = replace(scope, qubits=(*moving, *fixed[:1]))
    if rng.random() < 0.5:
        angle = rng.choice((f"({counter}*pi/4)", f"(0.3*{counter})"))
        scope = replace(scope, variables=(*scope.variables, angle))
    kind = rng.choice(("int", "int", "uint", "int[32]"))
    values = values if values.startswith("{") else f"[{values}]"
    return braced(f"for {kind} {counter} in {values}", _block(draft, scope))


def _counted_loop(draft: Draft, scope: Scope, also: str = "", last: str = "") -> Lines:
    counter = draft.names.fresh("n")
    step = draft.rng.choice((f"{counter} += 1;", f"{counter} = {counter} + 1;"))
    body = [*_block(draft, scope), *filter(None, [last]), step]
    head = f"while ({also}{counter} < {draft.rng.randint(1, 3)})"
    return [f"int {counter} = 0;", *braced(head, body)]


def _retry_loop(draft: Draft, scope: Scope) -> Lines:
    """Writes a loop that repeats on a measured bit.

    It is counted, or else each pass ends it for sure or nearly so, whatever went before.
    """
    rng = draft.rng
    if scope.depth:
        return []
    bit, qubit = rng.choice(members(draft.flags)), rng.choice(scope.qubits)
    measure = draft.measure(qubit, bit)
    if rng.random() < 0.25:
        return [measure, *_counted_loop(draft, scope, f"{bit} && ", measure)]
    test, flip = rng.choice(((bit, []), (f"{bit} == 1", []), (f"!{bit}", [f"x {qubit};"])))
    is_sure = draft.style.is_discrete or rng.random() < 0.5
    chance = [] if is_sure else [f"ry(0.{rng.randint(2, 5)}) {qubit};"]
    body = [*_block(draft, scope), f"reset {qubit};", *flip, *chance, measure]
    return [measure, *braced(f"while ({test})", body)]


def _subroutine_call(draft: Draft, scope: Scope) -> Lines:
    rng = draft.rng
    routine = rng.choice(draft.subroutines)
    if sum(routine.takes_qubit) > len(scope.qubits):
        return []
    qubits = rng.sample(scope.qubits, len(scope.qubits))
    arguments = [
        qubits.pop() if is_qubit else draft.angle(random_angle(rng), scope)
        for is_qubit in routine.takes_qubit
    ]
    target = f"{rng.choice(members(draft.flags))} = " if routine.returns_bit else ""
    return [f"{target}{routine.name}({', '.join(arguments)});"]


_CONDITIONABLE = classical.reset, classical.measurement, unitary.broadcast, unitary.user_gate
_FEATURES: list[tuple[Statement, tuple[str, ...]]] = [
    (unitary.user_gate, ("user_gates",)),
    (unitary.barrier, ("barriers",)),
    (unitary.broadcast, ("broadcast",)),
    (unitary.sliced, ("slices",)),
    (classical.measurement, ("measure",)),
    (classical.repeated_measurement, ("overwrite",)),
    (classical.reset, ("reset",)),
    (_branch, ("if", "else", "logic", "empty")),
    (_switch, ("switch",)),
    (_for_loop, ("for",)),
    (_counted_loop, ("counted_while",)),
    (_retry_loop, ("while",)),
    (_subroutine_call, ("def",)),
]
