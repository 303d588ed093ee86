"""These are the SDKs' gates beyond OpenQASM's standard ones, each of a fixed width."""

from __future__ import annotations

from cmath import exp
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import cos, pi, sin, sqrt
from typing import Any, NamedTuple

import numpy as np

from qdiff.ir.library.operation import Angle, LibraryOperation, Simpler, require
from qdiff.ir.library.paulis import rotation_gates, rotation_matrix
from qdiff.ir.matrices import Amplitudes
from qdiff.ir.modifiers import controlled
from qdiff_adapters.circuit import Gate
from qdiff_adapters.circuit.channels import pauli_matrix
from qdiff_adapters.circuit.gates import Rows


class _Named(NamedTuple):
    """This defines a gate by its matrix and by its lowering, both functions of its angles."""

    num_qubits: int
    num_angles: int
    matrix: Callable[..., Rows | Amplitudes]
    gates: Callable[..., Sequence[Gate]]


def _turn(angle: float, phase: float = 0.0) -> Amplitudes:
    """Returns a rotation about the axis that lies at `phase` from X, towards Y."""
    c, s = cos(angle / 2), -1j * sin(angle / 2)
    return np.array([[c, s * exp(-1j * phase)], [s * exp(1j * phase), c]])


def _between(
    states: Sequence[int], block: Rows | Amplitudes, others: Sequence[complex] = (1, 1, 1, 1)
) -> Amplitudes:
    """Returns a matrix with `block` on two basis states, and the phases `others` on the rest."""
    matrix = np.diag(np.array(others, dtype=np.complex128))
    matrix[np.ix_(states, states)] = block
    return matrix


def _exchange(
    angle: float, phase: float = 0.0, others: Sequence[complex] = (1, 1, 1, 1)
) -> Amplitudes:
    """Returns a rotation between |01> and |10>."""
    return _between((1, 2), _turn(angle, phase), others)


def _turns(**angles: float) -> list[Gate]:
    return [gate for pauli, angle in angles.items() for gate in rotation_gates(pauli, angle)]


def _xy(angle: float, phase: float = 0.0, sign: int = 1) -> list[Gate]:
    """Returns the gates of `_exchange` or, with the sign -1, of a turn between |00> and |11>."""
    core = _turns(XX=angle / 2, YY=sign * angle / 2)
    return [*_turns(ZI=-phase), *core, *_turns(ZI=phase)] if phase else core


def _cp(angle: float) -> Gate:
    return Gate("cp", (0, 1), (angle,))


def _excitation(sign: int) -> _Named:
    """Returns a Givens rotation, which also gives |00> and |11> a phase."""
    return _Named(
        2,
        1,
        lambda a: _exchange(a, pi / 2, [exp(sign * 0.5j * a)] * 4),
        lambda a: _xy(a, pi / 2) + (_turns(II=-sign * a / 2, ZZ=-sign * a / 2) if sign else []),
    )


def _double_excitation(angle: float) -> list[Gate]:
    """Returns a turn inside CNOTs, after which |0011> and |1100> differ in one qubit alone."""
    fan = [Gate("cx", (0, other)) for other in (1, 2, 3)]
    return [*fan, controlled(Gate("ry", (0,), (angle,)), [(1, 0), (2, 1), (3, 1)]), *fan]


def _phased_xz(x: float, z: float, axis: float) -> Amplitudes:
    matrix: Amplitudes = np.diag([1, exp(1j * z)]) @ _turn(x, axis) * exp(0.5j * x)
    return matrix


def _rotation(pauli: str) -> _Named:
    return _Named(2, 1, partial(rotation_matrix, pauli), partial(rotation_gates, pauli))


_SWAP = Gate("swap", (0, 1))

NAMED_GATES = {
    "iswap": _Named(2, 0, lambda: _between((1, 2), [[0, 1j], [1j, 0]]), lambda: _xy(-pi)),
    "sqrt_iswap": _Named(2, 0, lambda: _exchange(-pi / 2), lambda: _xy(-pi / 2)),
    "ecr": _Named(
        2,
        0,
        lambda: (pauli_matrix("XI") - pauli_matrix("YX")) / sqrt(2),
        lambda: [*_turns(ZX=pi / 2), Gate("x", (0,))],
    ),
    "dcx": _Named(
        2,
        0,
        lambda: [[1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [0, 1, 0, 0]],
        lambda: [Gate("cx", (0, 1)), Gate("cx", (1, 0))],
    ),
    "cs": _Named(2, 0, lambda: np.diag([1, 1, 1, 1j]), lambda: [_cp(pi / 2)]),
    "ccz": _Named(
        3,
        0,
        lambda: np.diag([1] * 7 + [-1]),
        lambda: [controlled(Gate("z", (2,)), [(0, 1), (1, 1)])],
    ),
    "r": _Named(1, 2, _turn, lambda a, phase: _turns(Z=-phase, X=a) + _turns(Z=phase)),
    "phased_xz": _Named(
        1,
        3,
        _phased_xz,
        lambda x, z, axis: _turns(Z=-axis, X=x) + _turns(Z=axis + z, I=-x - z),
    ),
    "ryy": _rotation("YY"),
    "rzx": _rotation("ZX"),
    "xx_plus_yy": _Named(2, 2, _exchange, _xy),
    "xx_minus_yy": _Named(
        2,
        2,
        lambda a, phase: _between((0, 3), _turn(a, phase)),
        lambda a, phase: _xy(a, phase, -1),
    ),
    "fsim": _Named(
        2,
        2,
        lambda theta, phi: _exchange(2 * theta, others=[1, 1, 1, exp(-1j * phi)]),
        lambda theta, phi: [*_xy(2 * theta), _cp(-phi)],
    ),
    "pswap": _Named(
        2,
        1,
        lambda a: _between((1, 2), [[0, exp(1j * a)], [exp(1j * a), 0]]),
        lambda a: [_SWAP, *_turns(ZZ=a, II=-a)],
    ),
    "partial_swap": _Named(
        2,
        1,
        lambda a: _between((1, 2), exp(0.5j * a) * _turn(a)),
        lambda a: _turns(XX=a / 2, YY=a / 2, ZZ=a / 2, II=-a / 2),
    ),
    "fermionic_swap": _Named(
        2,
        1,
        lambda a: _between((1, 2), exp(0.5j * a) * _turn(a), [1, 1, 1, exp(1j * a)]),
        lambda a: [*_xy(a), Gate("p", (0,), (a / 2,)), Gate("p", (1,), (a / 2,))],
    ),
    "single_excitation": _excitation(0),
    "single_excitation_plus": _excitation(1),
    "single_excitation_minus": _excitation(-1),
    "double_excitation": _Named(
        4, 1, lambda a: _between((3, 12), _turn(a, pi / 2), [1] * 16), _double_excitation
    ),
}


class NamedGate(LibraryOperation, frozen=True):
    """This is one of NAMED_GATES. Each name is a kind of its own."""

    name: str
    angles: tuple[Angle, ...] = ()

    def check(self) -> None:
        count = NAMED_GATES[self.name].num_angles
        require(len(self.angles) == count, f"the number of angles must be {count}")

    @property
    def kind(self) -> str:
        return self.name

    @property
    def num_operands(self) -> int:
        return NAMED_GATES[self.name].num_qubits

    def payload(self) -> dict[str, Any]:
        return {"angles": self.angles}

    def matrix(self) -> Amplitudes:
        return np.array(NAMED_GATES[self.name].matrix(*self.angles), dtype=np.complex128)

    def gates(self) -> Sequence[Gate]:
        return NAMED_GATES[self.name].gates(*self.angles)

    def simpler(self) -> Iterator[Simpler]:
        return self._with_simpler_angles("angles")
