"""This module holds the one gate table.

Every entry is exact, global phase included, because a control makes that phase visible. The
phases are those of Qiskit's standard gates. A matrix's first qubit is its most significant.
"""

from __future__ import annotations

import cmath
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import cos, pi, sin, sqrt

from qdiff_adapters.circuit.operations import CTRL, INV, Gate

Rows = Sequence[Sequence[complex]]


@dataclass(frozen=True)
class GateKind:
    """A gate is given by its matrix, by its expansion into simpler gates, or by both.

    Both take the gate's parameters. Following expansions always ends in PRIMITIVES.
    """

    num_qubits: int
    num_params: int = 0
    matrix: Callable[..., Rows] | None = None
    expansion: Callable[..., Sequence[Gate]] | None = None


PRIMITIVES = frozenset({"gphase", "x", "h", "p", "rx", "ry", "rz", "cx"})


def _phase(angle: float) -> complex:
    return cmath.exp(1j * angle)


def gate(name: str, *qubits: int) -> Gate:
    return Gate(name, qubits)


def turn(name: str, angle: float, *qubits: int) -> Gate:
    return Gate(name, qubits, (angle,))


def _u_matrix(theta: float, phi: float, lam: float) -> Rows:
    c, s = cos(theta / 2), sin(theta / 2)
    return [[c, -_phase(lam) * s], [_phase(phi) * s, _phase(phi) * _phase(lam) * c]]


def _u_expansion(theta: float, phi: float, lam: float) -> list[Gate]:
    return [turn("p", lam, 0), turn("ry", theta, 0), turn("p", phi, 0)]


def _phase_gate(angle: float, entry: complex) -> GateKind:
    return GateKind(1, 0, lambda: [[1, 0], [0, entry]], lambda: [turn("p", angle, 0)])


def _alias(name: str, num_params: int) -> GateKind:
    return GateKind(1, num_params, expansion=lambda *params: [Gate(name, (0,), params)])


def _inverse(name: str) -> GateKind:
    return GateKind(1, expansion=lambda: [Gate(name, (0,), (), (INV,))])


def _controlled(name: str, controls: int = 1, num_params: int = 0, targets: int = 1) -> GateKind:
    qubits = tuple(range(controls + targets))
    return GateKind(
        len(qubits),
        num_params,
        expansion=lambda *params: [Gate(name, qubits, params, (CTRL,) * controls)],
    )


def _rzz(theta: float) -> list[Gate]:
    return [gate("cx", 0, 1), turn("rz", theta, 1), gate("cx", 0, 1)]


def _rxx(theta: float) -> list[Gate]:
    return [gate("cx", 0, 1), turn("rx", theta, 0), gate("cx", 0, 1)]


def _cu(theta: float, phi: float, lam: float, gamma: float) -> list[Gate]:
    return [turn("p", gamma, 0), Gate("u", (0, 1), (theta, phi, lam), (CTRL,))]


def _rccx() -> list[Gate]:
    """These gates apply Z to the target if the controls read 10, and Y if they read 11."""
    return [gate("cz", 0, 2), gate("ccx", 0, 1, 2), Gate("cp", (0, 1), (pi / 2,))]


def _rc3x() -> list[Gate]:
    """These gates apply iZ to the target if the controls read 110, and iY if they read 111."""
    return [
        Gate("cp", (0, 1), (pi / 2,)),
        Gate("z", (0, 1, 3), (), (CTRL, CTRL)),
        gate("c3x", 0, 1, 2, 3),
        Gate("s", (0, 1, 2), (), (CTRL, CTRL)),
    ]


_HALF = sqrt(0.5)

GATES: dict[str, GateKind] = {
    "gphase": GateKind(0, 1, lambda angle: [[_phase(angle)]]),
    "id": GateKind(1, 0, lambda: [[1, 0], [0, 1]], list),
    "x": GateKind(1, 0, lambda: [[0, 1], [1, 0]]),
    "y": GateKind(
        1, 0, lambda: [[0, -1j], [1j, 0]], lambda: [turn("ry", pi, 0), turn("gphase", pi / 2)]
    ),
    "z": _phase_gate(pi, -1),
    "h": GateKind(1, 0, lambda: [[_HALF, _HALF], [_HALF, -_HALF]]),
    "s": _phase_gate(pi / 2, 1j),
    "sdg": _inverse("s"),
    "t": _phase_gate(pi / 4, _phase(pi / 4)),
    "tdg": _inverse("t"),
    "sx": GateKind(
        1,
        0,
        lambda: [[0.5 + 0.5j, 0.5 - 0.5j], [0.5 - 0.5j, 0.5 + 0.5j]],
        lambda: [turn("rx", pi / 2, 0), turn("gphase", pi / 4)],
    ),
    "sxdg": _inverse("sx"),
    "rx": GateKind(
        1, 1, lambda a: [[cos(a / 2), -1j * sin(a / 2)], [-1j * sin(a / 2), cos(a / 2)]]
    ),
    "ry": GateKind(1, 1, lambda a: [[cos(a / 2), -sin(a / 2)], [sin(a / 2), cos(a / 2)]]),
    "rz": GateKind(1, 1, lambda a: [[_phase(-a / 2), 0], [0, _phase(a / 2)]]),
    "p": GateKind(1, 1, lambda a: [[1, 0], [0, _phase(a)]]),
    "u": GateKind(1, 3, _u_matrix, _u_expansion),
    "u1": _alias("p", 1),
    "u2": GateKind(1, 2, expansion=lambda phi, lam: [Gate("u", (0,), (pi / 2, phi, lam))]),
    "u3": _alias("u", 3),
    "cx": _controlled("x"),
    "cy": _controlled("y"),
    "cz": _controlled("z"),
    "ch": _controlled("h"),
    "csx": _controlled("sx"),
    "crx": _controlled("rx", num_params=1),
    "cry": _controlled("ry", num_params=1),
    "crz": _controlled("rz", num_params=1),
    "cp": _controlled("p", num_params=1),
    "cu1": _controlled("p", num_params=1),
    "cu3": _controlled("u", num_params=3),
    "cu": GateKind(2, 4, expansion=_cu),
    "swap": GateKind(
        2,
        0,
        lambda: [[1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]],
        lambda: [gate("cx", 0, 1), gate("cx", 1, 0), gate("cx", 0, 1)],
    ),
    "rxx": GateKind(2, 1, expansion=_rxx),
    "rzz": GateKind(2, 1, expansion=_rzz),
    "ccx": _controlled("x", 2),
    "cswap": _controlled("swap", targets=2),
    "rccx": GateKind(3, expansion=_rccx),
    "c3x": _controlled("x", 3),
    "c3sqrtx": _controlled("sx", 3),
    "rc3x": GateKind(4, expansion=_rc3x),
    "c4x": _controlled("x", 4),
}

# A fractional power is computed from the gate's matrix. Controls do not count.
MAX_ROOT_QUBITS = 6
