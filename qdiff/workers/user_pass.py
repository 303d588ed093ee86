"""This module reads what a user says of their own pass, in the options of the step `+pass`."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from qdiff._text import unknown
from qdiff.ir.compact import is_static
from qdiff.workers.needs import built_in_converters
from qdiff.workers.routes import Part, Route, SpecError
from qdiff_adapters.circuit import Circuit, Gate, walk
from qdiff_adapters.circuit.gates import GATES
from qdiff_adapters.conversion_messages import CONVERT
from qdiff_adapters.protocol import USER_PASS

SYMBOLS = "symbols"
TAKE_FORMS = (USER_PASS, CONVERT)  # these steps have the option `form`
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


def users_code_in(route: Route) -> list[str]:
    """Returns the names of the user's passes and converters, also those after a converter."""
    names = [dict(step.options).get("name", "") for step in route.steps if step.name == USER_PASS]
    if (
        route.conversion
        and (by := dict(route.conversion.options)["by"]) not in built_in_converters()
    ):
        names.append(by)
    return names + (users_code_in(route.onward) if route.onward else [])


def in_some_form(step: Part, forms: Sequence[str], rng: Random) -> Part:
    """Returns a user's pass or a converter in one of these forms, unless one is chosen."""
    options = dict(step.options)
    if "takes" in options or "gives" in options:
        forms = [each for each in forms if each in _FORMS_OF_THE_SAME_GATES]
    if step.name not in TAKE_FORMS or "form" in options or not forms:
        return step
    return replace(step, options=(*step.options, ("form", rng.choice(forms))))


def with_symbols(step: Part) -> Part:
    """Returns a step that gets unbound parameters if it can, unless the user has chosen a form."""
    if step.name not in TAKE_FORMS or "form" in dict(step.options):
        return step
    return replace(step, options=(*step.options, ("form", SYMBOLS)))


def title_of(part: str, route: Route) -> str:
    """Returns a part's name in reports, where a user's pass goes by its own."""
    passes = user_passes(route) if part == USER_PASS else []
    return passes[-1].name if passes else part


def _gates_outside(names: frozenset[str], circuit: Circuit) -> list[str]:
    gates = (op for op in walk(circuit.body) if isinstance(op, Gate) and op.qubits)
    spelled = (" @ ".join([*(each.kind for each in op.modifiers), op.name]) for op in gates)
    return sorted(set(spelled) - names)


def check_error(text: str) -> None:
    """Raises SpecError unless a step may be allowed that error."""
    with contextlib.suppress(ValueError):
        if 0 <= float(text) <= _LARGEST_ERROR:
            return
    raise SpecError(f"error is a number from 0 to {_LARGEST_ERROR}, not {text!r}")


def _gates(text: str) -> frozenset[str]:
    names = frozenset(text.split(".") if text else ())
    for name in sorted(names - GATES.keys()):
        raise SpecError(unknown("gate", name, GATES))
    return names
