"""These steps are what pyQuil can do to a Program without quilc."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.interface import Step, TooLarge
from qdiff_adapters.pyquil.native import Native
from qdiff_adapters.script import Script

_MOST_TO_BIND = 700_000  # instructions: about 20 seconds


def _bind(script: Script, native: Native) -> Native:
    if len(script.peek(native.program)) > _MOST_TO_BIND:
        raise TooLarge(f"binding takes at most {_MOST_TO_BIND:,} instructions")
    return native._replace(program=script.let("bound", script.helper(_bind_late)(native.program)))


def _bind_late(program: Any) -> Any:
    """Turns every angle into a Parameter, and then substitutes its value."""
    from pyquil import Program
    from pyquil.quilatom import Parameter, substitute
    from pyquil.quilbase import Gate

    template = Program(program.defined_gates)
    values = {}
    for n, each in enumerate(program):
        if isinstance(each, Gate):
            angles = {Parameter(f"theta{n}_{i}"): a for i, a in enumerate(each.params)}
            each = Gate(each.name, list(angles), each.qubits, super(Gate, each).modifiers)
            values.update(angles)
        template.inst(each)
    bound = Program(program.defined_gates)
    for each in template:
        if isinstance(each, Gate):
            numbers = [substitute(symbol, values) for symbol in each.params]
            each = Gate(each.name, numbers, each.qubits, super(Gate, each).modifiers)
        bound.inst(each)
    return bound


def _quil(script: Script, native: Native) -> Native:
    text = script.let("text", native.program.out())
    return native._replace(program=script.let("parsed", script.take("pyquil", "Program")(text)))


STEPS = (
    Step("bind", "compile", "Angles as Parameters, substituted late", _bind),
    Step("quil", "export", "Quil text, read back by pyQuil's parser", _quil),
)
