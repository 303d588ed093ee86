"""This module says what Quil's expressions, standard gates, definitions and modifiers mean.

Expressions and definitions are read as the `quil` package holds them, before pyQuil converts them.
"""

from __future__ import annotations

import cmath
import functools
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from math import atan2, hypot, pi
from typing import Any

import numpy as np

from qdiff_adapters.circuit import INV, Gate
from qdiff_adapters.circuit.gates import turn
from qdiff_adapters.lift_gates import exchange, pauli_rotation, placed, require_narrow
from qdiff_adapters.lift_labelled import (
    controlled,
    defined_on,
    grouped,
    matrix_on,
    phase_on,
    phased_swap,
    raised,
)
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pyquil.sdk import variant

Cell = tuple[str, int]  # a region of memory, and an offset
Lookup = Callable[[Any], complex]  # the value of a `Cell`, or of a variable by its name

_OPERATORS = {
    "plus": operator.add,
    "minus": operator.sub,
    "star": operator.mul,
    "slash": operator.truediv,
    "caret": operator.pow,
}
_FUNCTIONS: dict[str, Callable[[complex], complex]] = {
    "cis": lambda angle: cmath.exp(1j * angle),
    "cosine": cmath.cos,
    "exponent": cmath.exp,
    "sine": cmath.sin,
    "squareroot": lambda value: cmath.sqrt(value + 0j),  # adding 0j clears the sign of a zero
}
_EXACT = 1e-12  # how far from unitary a matrix is left by rounding to doubles
_ROUNDED = re.compile(r"\.(\d{3,7})(?![\de])")  # the decimals of a number that was cut short
_PAULIS = {"i": np.eye(2), "x": [[0, 1], [1, 0]], "y": [[0, -1j], [1j, 0]], "z": [[1, 0], [0, -1]]}


def _word(member: Any) -> str:
    """Returns the name of a member of one of the `quil` package's enumerations."""
    return repr(member).rpartition(".")[2].lower()


def evaluate(expression: Any, lookup: Lookup) -> complex:
    value: complex
    kind, content = variant(expression)
    if kind == "Number":
        value = content
    elif kind == "Pi":
        value = pi
    elif kind == "Infix":
        operands = evaluate(content.left, lookup) + 0j, evaluate(content.right, lookup)
        value = _OPERATORS[_word(content.operator)](*operands)
    elif kind == "Prefix":
        value = evaluate(content.expression, lookup)
        value = -value if _word(content.operator) == "minus" else value
    elif kind == "FunctionCall":
        value = _FUNCTIONS[_word(content.function)](evaluate(content.expression, lookup))
    elif kind == "Variable":
        value = lookup(content)
    else:
        value = lookup((content.name, content.index))
    return value


def _xy(angle: float) -> list[Gate]:
    return exchange(-angle)


def _phased_fsim(theta: float, zeta: float, chi: float, gamma: float, phi: float) -> list[Gate]:
    before, after = (zeta + chi) / 2, (zeta - chi) / 2
    return [
        turn("p", before - gamma, 0),
        turn("p", -before - gamma, 1),
        *_xy(theta),
        turn("p", after, 0),
        turn("p", -after, 1),
        turn("cp", phi, 0, 1),
    ]


def _barenco(alpha: float, phi: float, theta: float) -> list[Gate]:
    """Returns Barenco's gate.

    In pyQuil's matrix, one entry has phi for alpha, so it is not unitary.
    """
    return [
        turn("p", -phi, 1),
        turn("crx", 2 * theta, 0, 1),
        turn("p", phi, 1),
        turn("p", alpha, 0),
    ]


def _canonical(alpha: float, beta: float, gamma: float) -> list[Gate]:
    """Returns CAN, by the matrix in the specification and in quilc.

    The formulas beside it differ.
    """
    return [
        turn("rzz", -alpha, 0, 1),
        turn("rxx", beta, 0, 1),
        *pauli_rotation("YY", (0, 1), gamma),
    ]


def _bloch(x: float, y: float, z: float) -> list[Gate]:
    """Returns quilc's exp(-i (x X + y Y + z Z)): a turn about the axis (x, y, z)."""
    longitude, tilt = atan2(y, x), atan2(hypot(x, y), z)
    return [
        turn("rz", -longitude, 0),
        turn("ry", -tilt, 0),
        turn("rz", 2 * hypot(x, y, z), 0),
        turn("ry", tilt, 0),
        turn("rz", longitude, 0),
    ]


# How many angles and qubits each takes, and its name in the table or its definition.
STANDARD: dict[str, tuple[int, int, str | Callable[..., list[Gate]]]] = {
    "I": (0, 1, "id"),
    **{name: (0, 1, name.lower()) for name in "XYZHST"},
    **{name: (1, 1, name.lower()) for name in ("RX", "RY", "RZ")},
    "PHASE": (1, 1, "p"),
    "U": (3, 1, "u"),
    "CNOT": (0, 2, "cx"),
    "CZ": (0, 2, "cz"),
    "SWAP": (0, 2, "swap"),
    "CCNOT": (0, 3, "ccx"),
    "CSWAP": (0, 3, "cswap"),
    "CPHASE": (1, 2, "cp"),
    "CPHASE00": (1, 2, functools.partial(phase_on, (0, 0))),
    "CPHASE01": (1, 2, functools.partial(phase_on, (0, 1))),
    "CPHASE10": (1, 2, functools.partial(phase_on, (1, 0))),
    "RXX": (1, 2, "rxx"),
    "RYY": (1, 2, functools.partial(pauli_rotation, "YY", (0, 1))),
    "RZZ": (1, 2, "rzz"),
    "ISWAP": (0, 2, functools.partial(phased_swap, pi / 2)),
    "PSWAP": (1, 2, phased_swap),
    "XY": (1, 2, _xy),
    "PISWAP": (1, 2, _xy),
    **dict.fromkeys(("SQISWAP", "SQISW"), (0, 2, functools.partial(_xy, pi / 2))),
    "CAN": (3, 2, _canonical),
    "BLOCH": (3, 1, _bloch),
    "FSIM": (2, 2, lambda theta, phi: [*_xy(theta), turn("cp", phi, 0, 1)]),
    "PHASEDFSIM": (5, 2, _phased_fsim),
    "BARENCO": (3, 2, _barenco),
}

Bare = Callable[[Sequence[complex], Sequence[Any]], Gate]  # of arguments and qubits


def with_modifiers(
    bare: Bare, modifiers: Sequence[str], values: Sequence[complex], qubits: Sequence[Any]
) -> Gate:
    if not modifiers:
        return bare(values, qubits)
    first, *rest = modifiers
    if first == "DAGGER":
        return raised(with_modifiers(bare, rest, values, qubits), INV)
    if first == "CONTROLLED":
        return controlled(with_modifiers(bare, rest, values, qubits[1:]), qubits[:1], [1])
    halves = values[: len(values) // 2], values[len(values) // 2 :]
    arms = [with_modifiers(bare, rest, half, qubits[1:]) for half in halves]
    cases = [controlled(arm, qubits[:1], [value]) for value, arm in enumerate(arms)]
    return grouped(f"FORKED_{arms[0].name}", qubits, cases)


def check_count(name: str, wanted: int, given: Sequence[Any], things: str) -> None:
    if len(given) != wanted:
        raise NoMeaning(f"the number of {things} of {name} is {wanted}, not {len(given)}")


def real(value: complex) -> float:
    if not cmath.isfinite(value) or abs(value.imag) > 1e-12:
        raise NoMeaning(f"{value} is not a real number")
    return value.real


class Gates:
    """This lifts a program's own gates, and the standard ones that those do not replace."""

    def __init__(self, definitions: Sequence[Any]) -> None:
        self._definitions = {each.name: each for each in definitions}
        self._lifted: dict[tuple[Any, ...], Gate] = {}
        self.inexact: dict[str, float] = {}  # how far from unitary each rounded matrix is

    def lift(self, name: str, values: Sequence[complex], qubits: Sequence[Any]) -> Gate:
        if name in self._definitions:
            key = name, len(qubits), *values
            if key not in self._lifted:
                rows = _matrix(self._definitions[name], values, len(qubits))
                self._lifted[key] = matrix_on(name, qubits, self._unrounded(name, rows))
            return placed(self._lifted[key], qubits)
        if name not in STANDARD:
            raise NoMeaning(f"the gate {name} is not defined")
        num_angles, num_qubits, meaning = STANDARD[name]
        check_count(name, num_angles, values, "angles")
        check_count(name, num_qubits, qubits, "qubits")
        angles = [real(value) for value in values]
        if isinstance(meaning, str):
            return Gate(meaning, tuple(qubits), tuple(angles), (), None)
        return defined_on(name, qubits, meaning(*angles))

    def _unrounded(self, name: str, rows: Any) -> Any:
        """Returns the nearest unitary matrix, if the written digits cannot tell it from this."""
        matrix = np.asarray(rows, dtype=complex)
        if not np.isfinite(matrix).all():
            raise NoMeaning(f"the matrix of {name} is not finite")
        error = np.abs(matrix @ matrix.conj().T - np.eye(len(matrix))).max()
        if error <= _EXACT:
            return matrix
        self.inexact[name] = error
        decimals = min(map(len, _ROUNDED.findall(str(self._definitions[name]))), default=None)
        if decimals is None:
            return matrix
        left, _, right = np.linalg.svd(matrix)
        nearest = left @ right
        units_off = np.abs((nearest - matrix).view(float)).max() * 10**decimals
        return nearest if units_off < 0.999 else matrix


def _matrix(definition: Any, values: Sequence[complex], width: int) -> Any:
    name, (form, content) = definition.name, variant(definition.specification)
    require_narrow(name, width)
    check_count(name, len(definition.parameters), values, "parameters")
    lookup = _lookup(name, {p.name: value for p, value in zip(definition.parameters, values)})
    if form == "Permutation":
        order = list(content)
        if sorted(order) != list(range(1 << width)):
            raise NoMeaning(f"{name} is no permutation of the states of {width} qubits")
        return np.eye(len(order))[order]  # amplitude i becomes what amplitude order[i] was
    if form == "Matrix":
        rows = [[evaluate(entry, lookup) for entry in row] for row in content]
        if any(len(row) != len(rows) for row in rows):
            raise NoMeaning(f"the matrix of {name} is not square")
        return rows
    if form != "PauliSum":
        raise NoMeaning(f"{name} is defined AS {form.upper()}, which is read only in a .quil file")
    check_count(name, len(content.arguments), range(width), "qubits")
    hamiltonian = np.zeros((1 << width, 1 << width), dtype=complex)
    for term in content.terms:
        letters = {argument: _word(letter) for letter, argument in term.arguments}
        if len(letters) < len(term.arguments):
            raise NoMeaning(f"a term of {name} names a qubit twice")
        factors: list[Any] = [_PAULIS[letters.get(each, "i")] for each in content.arguments]
        word = np.asarray(functools.reduce(np.kron, factors))
        hamiltonian += real(evaluate(term.expression, lookup)) * word
    energies, states = np.linalg.eigh(hamiltonian)
    return states * np.exp(-1j * energies) @ states.conj().T


def _lookup(name: str, variables: Mapping[str, complex]) -> Lookup:
    def lookup(key: Any) -> complex:
        if key not in variables:
            unknown = f"%{key}" if isinstance(key, str) else key[0]
            raise NoMeaning(f"{unknown} is no parameter of {name}")
        return variables[key]

    return lookup
