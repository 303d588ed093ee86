"""These functions are for the templates in specimens.toml that take one. Scripts copy them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


def two_wire_block(weights: Any, wires: Any) -> None:
    import pennylane as qml

    qml.RY(weights[0], wires[0])
    qml.CRX(weights[1], wires)


def quadratic(x: int, y: int) -> int:
    return x * y + x + 1


def time_step(time: float, weight: float, wires: Any) -> None:
    import pennylane as qml

    qml.RX(time * weight, wires[0])
    qml.IsingZZ(time, wires)


def acquaintance(index: Any, wires: Any, param: float) -> Any:
    import pennylane as qml

    return qml.CRY(param, wires)


FUNCTIONS: list[Callable[..., Any]] = [two_wire_block, quadratic, time_step, acquaintance]
