"""This module reads what a user says of their own pass, in the options of the step `+pass`."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from qdiff._files import unknown
from qdiff.ir.compact import is_static
from qdiff.workers.routes import Part, Route, SpecError
from qdiff_adapters.circuit import Circuit, Gate, walk
from qdiff_adapters.circuit.gates import GATES
from qdiff_adapters.protocol import USER_PASS

SYMBOLS = "symbols"
_LARGEST_ERROR = 0.01
_FORMS_OF_THE_SAME_GATES = ("joint", "labels", "registers")


class UserPass(NamedTuple):
    """This is a user's pass by name, with the circuits that it takes."""

    name: str
    needs_static: bool
    takes: frozenset[str]  # gates of the table. Empty: any
    needs_zeros: bool  # as its input
    keeps_state: bool

    @classmethod
    def of(cls, step: Part) -> UserPass:
        """Raises SpecError."""
        options = dict(step.options)
        if "name" not in options:
            raise SpecError(f"say which one, as in +{USER_PASS},name=MODULE.NAME")
        if not _is_small(options.get("error", "0")):
            wanted = f"a number from 0 to {_LARGEST_ERROR}"
            raise SpecError(f"error is {wanted}, not {options['error']!r}")
        takes = _gates(options.get("takes", ""))
        return cls(
            options["name"],
            needs_static=options.get("circuits") == "static",
            takes=takes,
            needs_zeros=options.get("inputs") == "zeros",
            keeps_state=options.get("keeps") != "outcomes",
        )

    def refusal(self, circuit: Circuit) -> str | None:
        if self.needs_static and not is_static(circuit):
            return f"{self.name} takes static circuits only"
        if self.takes and (other := _gates_outside(self.takes, circuit)):
            return f"{self.name} takes no {other[0]}"
        return None


def user_passes(route: Route) -> list[UserPass]:
    return [UserPass.of(step) for step in route.steps if step.name == USER_PASS]


def in_some_form(step: Part, forms: Sequence[str], rng: Random) -> Part:
    """Returns a user's pass with one of these forms, unless the user has chosen one."""
    options = dict(step.options)
    if "takes" in options or "gives" in options:
        forms = [each for each in forms if each in _FORMS_OF_THE_SAME_GATES]
    if step.name != USER_PASS or "form" in options or not forms:
        return step
    return Part(step.name, (*step.options, ("form", rng.choice(forms))))


def with_symbols(step: Part) -> Part:
    """Returns a user's pass that gets unbound parameters, unless the user has chosen a form."""
    if step.name != USER_PASS or "form" in dict(step.options):
        return step
    return Part(step.name, (*step.options, ("form", SYMBOLS)))


def title_of(part: str, route: Route) -> str:
    """Returns a part's name in reports, where a user's pass goes by its own."""
    passes = user_passes(route) if part == USER_PASS else []
    return passes[-1].name if passes else part


def _gates_outside(names: frozenset[str], circuit: Circuit) -> list[str]:
    gates = (op for op in walk(circuit.body) if isinstance(op, Gate) and op.qubits)
    spelled = (" @ ".join([*(each.kind for each in op.modifiers), op.name]) for op in gates)
    return sorted(set(spelled) - names)


def _is_small(text: str) -> bool:
    with contextlib.suppress(ValueError):
        return 0 <= float(text) <= _LARGEST_ERROR
    return False


def _gates(text: str) -> frozenset[str]:
    names = frozenset(text.split(".") if text else ())
    for name in sorted(names - GATES.keys()):
        raise SpecError(unknown("gate", name, GATES))
    return names
