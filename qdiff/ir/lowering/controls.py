"""This module writes controlled primitives with fewer controls, exactly and with no ancilla."""

from __future__ import annotations

from collections.abc import Sequence
from math import pi

from qdiff_adapters.circuit import CTRL, Gate


def controlled_primitive(bare: Gate, controls: Sequence[int]) -> list[Gate]:
    """Takes one step of the rewriting, so the result may hold simpler controlled gates."""
    if bare.name == "gphase":
        return [_under(controls[:-1], "p", controls[-1], *bare.params)]
    (target,) = bare.qubits
    hadamard = Gate("h", (target,))
    match bare.name, bare.params:
        case "x", ():
            return [hadamard, _under(controls, "p", target, pi), hadamard]
        case "h", ():
            tilt = [Gate("ry", (target,), (sign * pi / 4,)) for sign in (1, -1)]
            return [tilt[0], _under(controls, "x", target), tilt[1]]
        case "rx", (angle,):
            return [hadamard, _under(controls, "rz", target, angle), hadamard]
        case "p", (angle,):
            return [
                *_rotation("rz", angle, controls, target),
                _under(controls[:-1], "p", controls[-1], angle / 2),
            ]
    return _rotation(bare.name, bare.params[0], controls, target)


def _under(controls: Sequence[int], name: str, target: int, *params: float) -> Gate:
    return Gate(name, (*controls, target), params, (CTRL,) * len(controls))


def _rotation(name: str, angle: float, controls: Sequence[int], target: int) -> list[Gate]:
    """Controls a turn about Y or Z. X reverses it, so its parts add up only if all flip."""
    halves = [controls[: (len(controls) + 1) // 2], controls[(len(controls) + 1) // 2 :]]
    first, second = halves if halves[1] else (controls, controls)
    share = angle / 4 if halves[1] else angle / 2
    round_trip = [
        Gate(name, (target,), (share,)),
        *_flip(first, target, borrowed=halves[1]),
        Gate(name, (target,), (-share,)),
        *_flip(second, target, borrowed=halves[0]),
    ]
    return round_trip * (2 if halves[1] else 1)


def _flip(controls: Sequence[int], target: int, borrowed: Sequence[int]) -> list[Gate]:
    """Writes many controls as a ladder of Toffolis over qubits that are handed back as they were.

    Lemma 7.2 of Barenco et al., Elementary gates for quantum computation (1995).
    """
    if len(controls) <= 2:
        return [_under(controls, "x", target)]
    carriers = [*borrowed[: len(controls) - 2], target]
    bottom = _under(controls[:2], "x", carriers[0])
    rungs = [
        _under((control, carriers[level]), "x", carriers[level + 1])
        for level, control in enumerate(controls[2:])
    ]
    return [*rungs[::-1], bottom, *rungs, *rungs[-2::-1], bottom, *rungs[:-1]]
