"""This module makes the layers around a program's body, without which phases would not show.

The inputs are those of QuraTest: U and CNOT layers, U layers with an inverse QFT, or random gates.
"""

from __future__ import annotations

from itertools import pairwise
from math import pi
from random import Random

from qdiff.generate.palette import Palette, neighbours
from qdiff.generate.style import Style
from qdiff_adapters.circuit import Gate


def _uneven_angles(rng: Random, count: int) -> tuple[float, ...]:
    return tuple(round(rng.uniform(0.3, 2.8), 2) for _ in range(count))


def _u_layer(rng: Random, width: int) -> list[Gate]:
    name = rng.choice(("u3", "u3", "u3", "u"))
    return [Gate(name, (qubit,), _uneven_angles(rng, 3)) for qubit in range(width)]


def _turn_layer(rng: Random, width: int) -> list[Gate]:
    turns = (rng.choice(("ry", "ry", "rx")) for _ in range(width))
    return [Gate(name, (qubit,), _uneven_angles(rng, 1)) for qubit, name in enumerate(turns)]


def _clifford_layer(rng: Random, width: int) -> list[Gate]:
    """Draws gates that put each qubit along one of the three axes, and mostly not along Z."""
    words = (("h",), ("h",), ("h",), ("sx",), ("sx",), ("x",), ())
    return [Gate(name, (qubit,)) for qubit in range(width) for name in rng.choice(words)]


def _cnot_layer(rng: Random, width: int) -> list[Gate]:
    return [Gate("cx", pair) for pair in pairwise(rng.sample(range(width), width))]


def _inverse_qft(style: Style, width: int) -> list[Gate]:
    """Returns the inverse QFT without its swaps, which would only relabel a random state."""
    name = "cu1" if style.version == 2 else "cp"
    gates = []
    for target in range(width):
        gates += [Gate(name, (q, target), (-pi / 2 ** (target - q),)) for q in range(target)]
        gates.append(Gate("h", (target,)))
    return gates


def first_layers(style: Style, palette: Palette, rng: Random, width: int) -> list[Gate]:
    kind = rng.random()
    if kind < 0.05:
        return []
    if kind < 0.15:
        return [gate for _ in range(width) for gate in neighbours(palette, rng, range(width))]
    if style.is_discrete or kind < 0.35:
        return _clifford_layer(rng, width)
    if kind < 0.65:
        return _turn_layer(rng, width)
    if kind < 0.75 and width <= 3:
        return _u_layer(rng, width) + _inverse_qft(style, width)
    return _u_layer(rng, width) + (_cnot_layer(rng, width) if kind < 0.92 else [])


def last_layer(style: Style, rng: Random, width: int) -> list[Gate]:
    kind = rng.random()
    if kind < 0.25:
        return []
    if style.is_discrete or kind < 0.55:
        return _clifford_layer(rng, width)
    return _turn_layer(rng, width)
