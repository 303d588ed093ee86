"""This module writes angles as text."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd, pi
from random import Random

from qdiff.generate.style import Style

_FINEST_SHARE = 48  # of pi
_FUNCTIONS = {
    2: ("sin", "cos", "tan", "exp", "ln", "sqrt"),
    3: ("sin", "cos", "tan", "exp", "log", "sqrt", "arcsin", "arccos", "arctan"),
}


def spell_angle(angle: float, variables: Sequence[str], style: Style, rng: Random) -> str:
    """Mostly spells `angle`, and else an expression of another value, in `variables` or numbers."""
    if variables and rng.random() < 0.75:
        return _in_variables(angle, variables, rng)
    if style.has("disputed") and rng.random() < 0.3:
        return f"{rng.randint(1, 7)}/{rng.randint(2, 4)}"
    if style.has("functions") and rng.random() < 0.4:
        return _with_function(style, rng)
    if style.has("arithmetic") and rng.random() < 0.7:
        return _chain(style, rng) if rng.random() < 0.5 else _respelled(angle, style, rng)
    return plain_angle(angle)


def plain_angle(angle: float) -> str:
    shares = round(angle / pi * _FINEST_SHARE)
    if angle == 0:
        return "0"
    if not shares or abs(angle - shares * pi / _FINEST_SHARE) > 1e-12:
        # OpenQASM 2 wants a point in every real number.
        return f"{angle:.1e}" if abs(angle) < 1e-3 else repr(round(angle, 12))
    common = gcd(shares, _FINEST_SHARE)
    above, below = abs(shares) // common, _FINEST_SHARE // common
    text = ("pi" if above == 1 else f"{above}*pi") + ("" if below == 1 else f"/{below}")
    return f"-{text}" if angle < 0 else text


def _in_variables(angle: float, variables: Sequence[str], rng: Random) -> str:
    one, other = rng.choice(variables), rng.choice(variables)
    changed = f"-{one}", f"{one}/2", f"2*{one}", f"{one} + {other}", f"{plain_angle(angle)} - {one}"
    return rng.choice(changed) if rng.random() < 0.4 else one


def _respelled(angle: float, style: Style, rng: Random) -> str:
    plain = plain_angle(angle)
    spellings = [
        f"({plain})",
        f"-({plain_angle(-angle)})",
        f"{angle:.16e}",
        f"{angle:.16E}",
        f"pi*{angle / pi:.16f}".replace("*-", "*(-1)*"),
        f"{plain_angle(angle + pi)} - pi",
        f"{plain_angle(angle / 2)} + {plain_angle(angle / 2)}",
    ]
    if style.version == 3:
        spellings += [plain.replace("pi", "π"), plain.replace("pi", "tau/2")]
    return rng.choice(spellings)


def _number(style: Style, rng: Random) -> str:
    """Draws a positive number.

    Integers are left to OpenQASM 2, where they divide like any other number.
    """
    extra = ("2", "3") if style.version == 2 else ("euler", "2.0")
    return rng.choice(("pi", "0.7", "1.5", ".5", "2.", "1.25e0", "12.5e-1", *extra))


def _chain(style: Style, rng: Random) -> str:
    """Draws an expression whose value turns on precedence and associativity."""
    text = rng.choice(("", "", "-")) + _number(style, rng)
    for _ in range(rng.randint(1, 3)):
        operand = _number(style, rng)
        if rng.random() < 0.2:
            operand = f"({operand} + {_number(style, rng)})"
        text += rng.choice((" + ", " - ", " - ", "*", "/", "/", "*-")) + operand
    return text


def _with_function(style: Style, rng: Random) -> str:
    if rng.random() < 0.4:
        power = "^" if style.version == 2 else "**"
        exponent = rng.choice(("2", "0.5", "(-1)", f"0.5{power}2"))
        return f"{rng.choice(('', '-', '2*', '1 + '))}{rng.choice(('1.5', 'pi'))}{power}{exponent}"
    call = f"{rng.choice(_FUNCTIONS[style.version])}({rng.choice(('0.3', '0.9', 'pi/4'))})"
    return rng.choice(("", "-", "2*")) + call
