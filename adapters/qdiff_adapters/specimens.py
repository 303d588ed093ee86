"""This module evaluates an expression of an adapter's specimens.toml, through a script."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from qdiff_adapters.script import Script

_SPECIAL = np.array([0, 1, -1, 0.5, 2, np.pi, np.pi / 2, -np.pi / 2])


def evaluate(script: Script, text: str, names: Mapping[str, Any]) -> tuple[Any, bool]:
    """Returns a specimen, and whether it takes any input. Under the seed 0, no angle is special."""
    expression, takes_any_input, seed = json.loads(text)
    rng = np.random.default_rng(seed)
    share = rng.choice([0, 0.5, 1]) if seed else 0

    def angles(*shape: int) -> Any:
        plain = rng.uniform(-3, 3, shape).round(2)
        return np.where(rng.random(shape) < share, rng.choice(_SPECIAL, shape), plain)

    def square(qubits: int) -> Any:
        return rng.normal(size=(2**qubits, 2**qubits, 2)) @ [1, 1j]

    def hermitian(qubits: int) -> Any:
        matrix = square(qubits).round(2)
        return (matrix + matrix.conj().T) / 2

    values = {
        **dict(zip("abcd", angles(4).tolist())),
        "angles": angles,
        "unitary": lambda qubits: np.linalg.qr(square(qubits))[0],
        "state": lambda qubits: np.linalg.qr(square(qubits))[0][:, 0],
        "hermitian": hermitian,
        **({"np": script.module("numpy", "np")} if "np." in expression else {}),
    }
    return script.let("specimen", eval(expression, {**values, **names})), takes_any_input


def turns(count: int, takes_any_input: bool) -> tuple[list[float], list[float]]:
    """Returns the angles that turn each qubit, about Y before the specimen and about X after it."""
    before = [round(0.7 + 0.3 * qubit, 1) for qubit in range(count if takes_any_input else 0)]
    return before, [1.1] * count
