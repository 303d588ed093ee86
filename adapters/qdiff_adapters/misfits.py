"""This module holds a compiler's output to the gate set, coupling map and timing asked for."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qdiff_adapters.recorder import Recorder, real
from qdiff_adapters.script import Script


class Unfit(Exception):
    """A compiler's output breaks a rule. The message begins with the kind of rule, and a colon."""


def require_fit(
    script: Script, check: Callable[..., Any], before: Any, after: Any, options: dict[str, str]
) -> None:
    """Raises Unfit if the check finds a misfit.

    The check is written down only where it fails: other reproducers have no use for it.
    """
    try:
        found = check(Script(), real(before), real(after), **options)
    except BaseException:  # in one of the SDK's methods, which a script must then call too
        if isinstance(script, Recorder):
            script.do(check(script, before, after, **options))
        raise
    if found:
        if isinstance(script, Recorder):
            script.let("misfit", check(script, before, after, **options))
        raise Unfit(found)


def first_outside(names: Any, allowed: Any) -> Any:
    others = sorted(set(names) - set(allowed))
    return f"gate set: {others[0]} is not in it" if others else None


def first_misfit(
    operations: Any, gates: Any = None, edges: Any = None, timing: Any = None
) -> str | None:
    """Each operation is (name, qubits, angles, start, duration). A rule of None is not checked.

    `gates` maps each name to the (lowest, highest) value of each angle, or to None for any.
    `timing` maps a name to the number that must divide its start; "" stands for other names.
    """
    free_at: dict[Any, float] = {}
    for name, qubits, angles, start, duration in operations:
        where = f"{name} on {list(qubits)}"
        if gates is not None and name not in gates:
            return f"gate set: {where} is not in it"
        for angle, (lowest, highest) in zip(angles, (gates or {}).get(name) or ()):
            if not lowest - 1e-9 <= angle <= highest + 1e-9:
                return f"gate set: {where} has the angle {angle:.6g}, which it does not allow"
        if edges is not None and len(qubits) > 1 and tuple(qubits) not in edges:
            return f"coupling map: {where} is not on an edge"
        if timing is not None:
            if start is None:
                return f"timing: {where} has no start time"
            if start % (step := timing.get(name, timing[""])):
                return f"timing: {where} starts at {start}, which is no multiple of {step}"
            if start < (busy := max([free_at.get(qubit, 0) for qubit in qubits], default=0)):
                return f"timing: {where} starts at {start}, on a qubit that is busy until {busy}"
            free_at.update(dict.fromkeys(qubits, start + duration))
    return None
