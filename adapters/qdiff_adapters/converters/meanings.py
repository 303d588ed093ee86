"""This module lifts whatever a converter passes along: any built-in SDK's circuit, or OpenQASM."""

from __future__ import annotations

import importlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.conversion_messages import Meaning
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.lifter_interface import Lifter, NoMeaning
from qdiff_adapters.script import Script
from qdiff_adapters.user_code import Mistake

_ADAPTERS = Path(__file__).parents[1]


def is_built_in(sdk: str) -> bool:
    return sdk.isidentifier() and (_ADAPTERS / sdk / "manifest.toml").exists()


def sdk_of(program: Any) -> str:
    """Returns the built-in SDK that the program's class comes from, if one."""
    packages = (each.__module__.partition(".")[0] for each in type(program).__mro__)
    return next(filter(is_built_in, packages), "")


def lifter_of(program: Any) -> Lifter | None:
    """Returns the lifter of the built-in SDK whose circuit this is."""
    if not (sdk := sdk_of(program)):
        return None
    lifter: Lifter = importlib.import_module(f"{_ADAPTERS.name}.{sdk}.lifter").LIFTER
    return lifter if lifter.is_circuit(program) else None


def meaning_of(program: Any, values: Mapping[str, float], lifter: Lifter | None = None) -> Meaning:
    """Returns what the program means where its parameters have the values of their namesakes.

    `lifter` is for the circuit of an SDK that is not built in.
    """
    if type(program).__module__.startswith("openqasm3."):
        program = importlib.import_module("openqasm3").dumps(program)
    if isinstance(program, str):
        return Meaning(text=str(program))
    if not (lifter := lifter_of(program) or lifter):
        return Meaning(unreadable=f"qdiff cannot read a {type(program).__name__}")
    try:
        own = values_for(lifter, program, values)
        bound = lifter.bind(Script(), program, own)
        lifted = lifter.lift_at(program, own) if lifter.lift_at else lifter.lift(bound)
        labels = [*map(str, lifter.qubits(bound))]
        order = lifter.order_of_use(bound) if lifter.order_of_use else ()
    except (NoMeaning, Mistake, Unsupported) as error:
        return Meaning(unreadable=str(error))
    return Meaning(
        encode(lifted.circuit), "", labels, lifter.bit_identity, order, lifter.needs_zeros(bound)
    )


def values_for(lifter: Lifter, circuit: Any, values: Mapping[str, float]) -> dict[str, float]:
    """Returns the values by the circuit's own spelling of their names. Raises NoMeaning.

    No SDK allows every name, so `theta[1]` may come back as `theta_1`, and `x` as `x[0]`.
    """
    by_words = {_words(name): value for name, value in values.items()}
    own = {}
    for name in lifter.parameters(circuit):
        spellings = (values.get(name), by_words.get(_words(name)))
        alone = by_words.get(_words(name.removesuffix("[0]")))
        value = next((each for each in (*spellings, alone) if each is not None), None)
        if value is None:
            raise NoMeaning(f"it has a parameter {name}, which the circuit had not")
        own[name] = value
    return own


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|\d+", name))
