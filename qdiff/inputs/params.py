"""This module finds values for a circuit's inputs: those that were given, and those drawn."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from qdiff import qasm
from qdiff._text import counted
from qdiff.config.options import RANDOM, Options
from qdiff.qasm.program import EVERY_OTHER, Draw
from qdiff_adapters.circuit import Gate

if TYPE_CHECKING:
    from qdiff.qasm.v3.casts import Type

_LISTED = 6
_LARGEST_INTEGER = 8  # one may well count a loop's rounds


class InputValues:
    """This is one set of values.

    An input's draw depends on the seed, the set and its name alone. An angle is drawn from
    within `reach` times π of 0.
    """

    def __init__(self, options: Options, number: int = 1, reach: float = 1) -> None:
        self._reach = reach
        self._given = options.asked.params
        self._seed = options.seed, number
        self._drawn: dict[str, str] = {}
        self.used: set[str] = set()

    @property
    def for_qasm(self) -> qasm.Params:
        draw: Draw = self._draw
        return {name: draw if _is_random(value) else value for name, value in self._given.items()}

    def numbers(self, names: Sequence[str]) -> dict[str, float]:
        """Returns values for an SDK's parameters.

        A list given for `θ` holds `θ[0]`, `θ[1]` and so on.
        """
        given = {name: self._given_for(name) for name in names}
        if missing := [name for name, value in given.items() if value is None]:
            has = "has" if len(missing) == 1 else "have"
            raise qasm.QasmError(
                f"{counted(len(missing), 'parameter')} ({_listed(missing)}) {has} no value: "
                f"give --param '{missing[0]}=VALUE', or --param {RANDOM}"
            )
        return {
            name: float(self._draw(name, None)) if _is_random(value) else _number(name, value)
            for name, value in given.items()
        }

    def _given_for(self, name: str) -> Any:
        if name in self._given:
            self.used.add(name)
            return self._given[name]
        element = re.fullmatch(r"(.+)\[(\d+)\]", name)
        if element and element[1] in self._given:
            self.used.add(element[1])
            whole, index = self._given[element[1]], int(element[2])
            if _is_random(whole):
                return whole
            values = whole if isinstance(whole, Iterable) else [whole]
            listed = whole.strip("{}[] ").split(",") if isinstance(whole, str) else list(values)
            return listed[index] if index < len(listed) else None
        if EVERY_OTHER in self._given:
            self.used.add(name)
        return self._given.get(EVERY_OTHER)

    def _draw(self, name: str, declared: Type | None) -> str:
        self._drawn[name] = _spelled(Random(repr((*self._seed, name))), declared, self._reach)
        return self._drawn[name]

    @property
    def drawn(self) -> str:
        return _listed([f"{name}={value}" for name, value in self._drawn.items()])

    @property
    def notes(self) -> list[str]:
        return [f"drawn from seed {self._seed[0]}: {self.drawn}"] if self._drawn else []


def _is_random(value: object) -> bool:
    return isinstance(value, str) and value == RANDOM


def _listed(items: Sequence[str]) -> str:
    more = len(items) - _LISTED
    return ", ".join(items[:_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _spelled(rng: Random, declared: Type | None, reach: float) -> str:
    angle = f"{reach * rng.uniform(-math.pi, math.pi):.6f}"
    if declared is None:
        return angle
    if declared.shape:
        element = partial(_spelled, rng, replace(declared, shape=declared.shape[1:]), reach)
        return "{" + ", ".join(element() for _ in range(declared.shape[0])) + "}"
    width = declared.width
    if declared.kind == "bit" and width:
        return f'"{rng.getrandbits(width):0{width}b}"'
    if declared.kind in ("int", "uint"):
        bits = (width or 32) - (declared.kind == "int")
        return str(rng.randrange(min(_LARGEST_INTEGER, 1 << bits)))
    truth = rng.choice(("false", "true"))
    return {"bit": truth, "bool": truth, "duration": "100ns"}.get(declared.kind, angle)


def _number(name: str, value: Any) -> float:
    """Returns the value as a float. An expression such as pi/3 is read as an OpenQASM input is."""
    try:
        number = float(value)
    except (TypeError, ValueError):
        program = "OPENQASM 3.0; input float v; qubit q; gphase(v);"
        try:
            (gate,) = qasm.read_text(program, params={"v": value}).circuit.body
        except qasm.QasmError as error:
            raise qasm.QasmError(error.message.replace("'v'", repr(name), 1)) from None
        assert isinstance(gate, Gate)
        number = gate.params[0]
    if not math.isfinite(number):
        raise qasm.QasmError(f"bad value for input {name!r}: it is not finite")
    return number
