"""This module says what Cirq's gate classes mean, from their documented mathematics."""

from __future__ import annotations

import cmath
from collections.abc import Callable, Mapping
from math import pi
from typing import Any, NamedTuple

import cirq
import numpy as np

from qdiff_adapters import lift_gates
from qdiff_adapters.circuit import CTRL, Gate
from qdiff_adapters.circuit.gates import gate, turn
from qdiff_adapters.lift_gates import exchange, pauli_rotation, phase
from qdiff_adapters.lifter_interface import NoMeaning


class _Power(NamedTuple):
    """This is the meaning of an `EigenGate` class."""

    named: Mapping[float, str]  # the table's gate for an exponent, with no global shift
    gates: Callable[[float], list[Gate]]  # for pi times the exponent
    shift: float = 0.0  # the global shift that those gates have


def _controlled_turn(name: str, angle: float) -> list[Gate]:
    return [Gate(name, (0, 1, 2), (angle,), (CTRL, CTRL), None)]


_X = _Power({1: "x", 0.5: "sx", -0.5: "sxdg"}, lambda a: [turn("rx", a, 0)], -0.5)
_Y = _Power({1: "y"}, lambda a: [turn("ry", a, 0)], -0.5)
_Z = _Power({1: "z", 0.5: "s", -0.5: "sdg", 0.25: "t", -0.25: "tdg"}, lambda a: [turn("p", a, 0)])
_RZ = _Power({}, lambda a: [turn("rz", a, 0)], -0.5)
_XX = _Power({}, lambda a: [turn("rxx", a, 0, 1)], -0.5)
_POWERS = {
    "XPowGate": _X,
    "YPowGate": _Y,
    "ZPowGate": _Z,
    "Rx": _X,
    "Ry": _Y,
    "Rz": _RZ,
    "HPowGate": _Power(
        {1: "h"}, lambda a: [turn("ry", -pi / 4, 0), turn("p", a, 0), turn("ry", pi / 4, 0)]
    ),
    "CXPowGate": _Power(
        {1: "cx", 0.5: "csx"}, lambda a: [turn("crx", a, 0, 1), turn("p", a / 2, 0)]
    ),
    "CYPowGate": _Power({1: "cy"}, lambda a: [turn("cry", a, 0, 1), turn("p", a / 2, 0)]),
    "CZPowGate": _Power({1: "cz"}, lambda a: [turn("cp", a, 0, 1)]),
    "XXPowGate": _XX,
    "MSGate": _XX,
    "YYPowGate": _Power({}, lambda a: pauli_rotation("YY", (0, 1), a), -0.5),
    "ZZPowGate": _Power({}, lambda a: [turn("rzz", a, 0, 1)], -0.5),
    "SwapPowGate": _Power({1: "swap"}, lambda a: [*exchange(a), turn("rzz", a / 2, 0, 1)], -0.25),
    "ISwapPowGate": _Power({}, lambda a: exchange(-a)),
    "CCXPowGate": _Power(
        {1: "ccx"}, lambda a: [*_controlled_turn("rx", a), turn("cp", a / 2, 0, 1)]
    ),
    "CCYPowGate": _Power({}, lambda a: [*_controlled_turn("ry", a), turn("cp", a / 2, 0, 1)]),
    "CCZPowGate": _Power({}, lambda a: _controlled_turn("p", a)),
}


def _by_class(table: Mapping[str, Any]) -> dict[type, Any]:
    return {getattr(cirq.ops, name): row for name, row in table.items() if hasattr(cirq.ops, name)}


POWERS: dict[type, _Power] = {
    **_by_class(_POWERS),
    type(cirq.X): _X,
    type(cirq.Y): _Y,
    type(cirq.Z): _Z,
}


def power(row: _Power, exponent: float, shift: float, num_qubits: int) -> list[Gate]:
    if not shift and exponent in row.named:
        return [gate(row.named[exponent], *range(num_qubits))]
    if row is _Z and shift == _RZ.shift:
        row = _RZ
    return row.gates(pi * exponent) + phase(pi * exponent * (shift - row.shift))


def _angle(half_turns: Any) -> float:
    return pi * float(half_turns)


def _phased_x(exponent: Any, axis: Any, shift: float = 0.0, z: Any = 0.0) -> list[Gate]:
    angles = _angle(exponent), _angle(axis + z) - pi / 2, pi / 2 - _angle(axis)
    return [Gate("u", (0,), angles, (), None), *phase(_angle(exponent) * (shift + 0.5))]


def _fsim(theta: Any, phi: Any, zeta: Any = 0, chi: Any = 0, gamma: Any = 0) -> list[Gate]:
    theta, phi, zeta, chi, gamma = map(float, (theta, phi, zeta, chi, gamma))
    before = [((zeta + chi - gamma) / 2, 0), ((-zeta - chi - gamma) / 2, 1)]
    after = [((zeta - chi - gamma) / 2, 0), ((chi - zeta - gamma) / 2, 1)]
    first, last = ([turn("p", *each) for each in side if each[0]] for side in (before, after))
    return [*first, *exchange(2 * theta), turn("cp", -phi, 0, 1), *last]


def letters_of(dense: Any) -> list[str]:
    return ["IXYZ"[index] for index in dense.pauli_mask]


def _unit_phase(coefficient: Any) -> list[Gate]:
    if abs(abs(complex(coefficient)) - 1) > 1e-8:
        raise NoMeaning(f"a Pauli string with the coefficient {coefficient} is not unitary")
    return phase(cmath.phase(complex(coefficient)))


def _pauli_string(dense: Any) -> list[Gate]:
    paulis = [gate(each.lower(), at) for at, each in enumerate(letters_of(dense)) if each != "I"]
    return paulis + _unit_phase(dense.coefficient)


def _phasor(phasor: Any) -> list[Gate]:
    letters = letters_of(phasor.dense_pauli_string)
    plus, minus = _angle(phasor.exponent_pos), _angle(phasor.exponent_neg)
    return pauli_rotation(letters, range(len(letters)), minus - plus) + phase((plus + minus) / 2)


def _interaction(it: Any) -> list[Gate]:
    there, back = [], []
    for qubit, (pauli, inverted) in enumerate([(it.pauli0, it.invert0), (it.pauli1, it.invert1)]):
        to_z, from_z = lift_gates.onto_last([(str(pauli), qubit)])
        flip = [gate("x", qubit)] if inverted else []
        there += to_z + flip
        back += flip + from_z
    return [*there, turn("cp", _angle(it.exponent), 0, 1), *back]


def _diagonal(it: Any) -> list[Gate]:
    return lift_gates.diagonal([*map(float, it.diag_angles_radians)], range(it.num_qubits()))


def _identity(it: Any) -> list[Gate]:
    return [gate("id", qubit) for qubit in range(it.num_qubits())]


BY_GATE: dict[type, Callable[[Any], list[Gate]]] = _by_class(
    {
        "IdentityGate": _identity,
        "WaitGate": _identity,
        "GlobalPhaseGate": lambda it: [turn("gphase", cmath.phase(complex(it.coefficient)))],
        "CSwapGate": lambda it: [gate("cswap", 0, 1, 2)],
        "PhasedXPowGate": lambda it: _phased_x(it.exponent, it.phase_exponent, it.global_shift),
        "PhasedXZGate": lambda it: _phased_x(
            it.x_exponent, it.axis_phase_exponent, z=it.z_exponent
        ),
        "PhasedISwapPowGate": lambda it: [
            *exchange(-_angle(it.exponent), 2 * _angle(it.phase_exponent)),
            *phase(_angle(it.exponent) * it.global_shift),
        ],
        "FSimGate": lambda it: _fsim(it.theta, it.phi),
        "PhasedFSimGate": lambda it: _fsim(it.theta, it.phi, it.zeta, it.chi, it.gamma),
        "DensePauliString": _pauli_string,
        "MutableDensePauliString": _pauli_string,
        "PauliStringPhasorGate": _phasor,
        "PauliInteractionGate": _interaction,
        "DiagonalGate": _diagonal,
        "TwoQubitDiagonalGate": _diagonal,
        "ThreeQubitDiagonalGate": _diagonal,
        "QubitPermutationGate": lambda it: lift_gates.permutation(
            np.argsort(it.permutation).tolist()
        ),
        "QuantumFourierTransformGate": lambda it: lift_gates.fourier(
            range(it.num_qubits()), swaps=not it._without_reverse
        ),
        "PhaseGradientGate": lambda it: [
            turn("p", _angle(it.exponent) * 0.5**qubit, qubit) for qubit in range(it.num_qubits())
        ],
    }
)
