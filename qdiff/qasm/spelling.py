"""This module spells angles, names and conditions for the writer."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import pi

from qdiff.qasm import library
from qdiff_adapters.circuit.conditions import Condition, Equals, Logic, Not

_RESERVED = (
    library.KNOWN_GATES | library.QASM2_KEYWORDS | library.QASM3_KEYWORDS | library.QASM3_BUILTINS
) | library.QISKIT_FUNCTIONS


def spell_number(number: float) -> str:
    """Returns text that reads back as the same float.

    OpenQASM 2 wants a point ahead of an exponent.
    """
    if number == int(number) and abs(number) < 1e9:
        return str(int(number))
    text = repr(float(number))
    return text if "." in text else text.replace("e", ".0e")


def spell_angle(angle: float) -> str:
    """Spells the angle as a multiple of pi where that reads back as the same float."""
    if 0 < abs(angle) < 100:
        turns = Fraction(abs(angle) / pi)
        ratio = turns if turns.numerator == 1 else turns.limit_denominator(1024)
        above, below = ratio.numerator, ratio.denominator
        if below <= 2**30 and above * pi / below == abs(angle):
            multiple = "pi" if above == 1 else f"{above}*pi"
            return ("-" if angle < 0 else "") + multiple + ("" if below == 1 else f"/{below}")
    return spell_number(angle)


class Names:
    """This hands out names that are legal in both versions, and differ from each other."""

    def __init__(self) -> None:
        self._taken = set(_RESERVED)
        self._suffixes: dict[str, int] = {}

    def claim(self, wanted: str, prefix: str) -> str:
        name = base = re.sub(r"[^A-Za-z0-9_]", "_", wanted)
        if not base[:1].islower():
            name = base = f"{prefix}_{base}"
        while name in self._taken:
            self._suffixes[base] = self._suffixes.get(base, 0) + 1
            name = f"{base}_{self._suffixes[base]}"
        self._taken.add(name)
        return name


def spell_condition(
    condition: Condition, bit: Callable[[int], str], registers: Mapping[tuple[int, ...], str]
) -> str:
    """Returns the condition as an OpenQASM 3 expression."""

    def operand(inner: Condition) -> str:
        text = spell(inner)
        return f"({text})" if " " in text else text

    def spell(condition: Condition) -> str:
        match condition:
            case Equals(bits, value):
                if bits in registers:
                    return f"{registers[bits]} == {value}"
                if value >> len(bits):
                    return "false"
                signs = ("" if value >> place & 1 else "!" for place in range(len(bits)))
                return " && ".join(map(str.__add__, signs, map(bit, bits))) or "true"
            case Not(Equals(bits, value)) if bits in registers:
                return f"{registers[bits]} != {value}"
            case Not(inner):
                return f"!{operand(inner)}"
            case Logic(operator, operands):
                symbol = {"and": " && ", "or": " || ", "xor": " ^ "}[operator]
                return symbol.join(map(operand, operands))

    return spell(condition)
