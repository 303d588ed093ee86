"""This module writes measurements, resets, and conditions on what was measured."""

from __future__ import annotations

from qdiff.generate.draft import Draft, Group, Lines, Scope, members
from qdiff.generate.unitary import gates


def measurement(draft: Draft, scope: Scope) -> Lines:
    unwritten = [bit for bit in members(draft.flags) if bit not in draft.written]
    return [_measure(draft, scope, draft.rng.choice(unwritten))] if unwritten else []


def repeated_measurement(draft: Draft, scope: Scope) -> Lines:
    """Writes two measurements into one bit."""
    bit = draft.rng.choice(members(draft.flags + draft.results))
    between = gates(draft, scope) if draft.rng.random() < 0.4 else []
    return [_measure(draft, scope, bit), *between, _measure(draft, scope, bit)]


def _measure(draft: Draft, scope: Scope, bit: str) -> str:
    qubit = draft.rng.choice(scope.qubits)
    if scope.depth == 0 and draft.rng.random() < 0.35:
        draft.retired.add(qubit)
    return draft.measure(qubit, bit)


def reset(draft: Draft, scope: Scope) -> Lines:
    rng = draft.rng
    if draft.style.has("broadcast") and rng.random() < 0.3:
        return [f"reset {rng.choice(draft.qubit_registers).text};"]
    count = min(len(scope.qubits), rng.choice((1, 1, 1, 2)))
    return [f"reset {qubit};" for qubit in rng.sample(scope.qubits, count)]


def flag_to_test(draft: Draft, scope: Scope) -> tuple[Group, Lines]:
    """Returns a register to test, and the measurements that fill it.

    Most of its bits are filled, since not every SDK reads a fresh bit.
    """
    rng = draft.rng
    flag = rng.choice(draft.flags)
    unwritten = [bit for bit in flag.members if bit not in draft.written and rng.random() < 0.9]
    return flag, [draft.measure(rng.choice(scope.qubits), bit) for bit in unwritten]


def compared_value(draft: Draft, flag: Group) -> int:
    """Draws a value to compare the register with: within its range, at its end, or past it."""
    past = 1 << len(flag.members)
    within = draft.rng.randrange(past)
    if flag.is_scalar or draft.rng.random() < 0.8:
        return within
    return draft.rng.choice((past - 1, past, past, past + within))


def as_integer(flag: Group) -> str:
    return f"uint[{len(flag.members)}]({flag.text})"


def condition(draft: Draft, flag: Group) -> str:
    rng, style = draft.rng, draft.style
    if style.version == 2 or rng.random() < 0.4:
        return f"{flag.text} == {compared_value(draft, flag)}"
    if not style.has("logic") or rng.random() < 0.2:
        return _bit_test(draft, flag)
    one, other = _bit_test(draft, flag), _bit_test(draft, rng.choice(draft.flags))
    order = rng.choice(("<", "<=", ">", ">="))
    return rng.choice(
        (
            f"{one} && {other}",
            f"{one} || {other}",
            f"!({one} && {other})",
            f"{rng.choice(flag.members)} ^ {rng.choice(members(draft.flags))}",
            f"{flag.text} != {compared_value(draft, flag)}",
            f"{as_integer(flag)} {order} {compared_value(draft, flag)}",
        )
    )


def _bit_test(draft: Draft, flag: Group) -> str:
    bit = draft.rng.choice(flag.members)
    return draft.rng.choice((bit, bit, f"!{bit}", f"{bit} == 1", f"{bit} == 0", f"{bit} == true"))
