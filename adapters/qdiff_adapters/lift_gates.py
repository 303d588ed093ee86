"""This module writes gates that several SDKs have in those of the table. Each phase is exact."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import pi
from typing import Any

import numpy as np

from qdiff_adapters.circuit import CTRL, NEGCTRL, Definition, Gate, Matrix, Modifier
from qdiff_adapters.circuit.gates import gate, turn
from qdiff_adapters.circuit.multiplexers import multiplexed
from qdiff_adapters.lifter_interface import MAX_MATRIX_QUBITS, NoMeaning

MAX_OPERATIONS = 2_000_000  # once the loops of a fixed length are unrolled

# What turns each Pauli matrix into Z, and back.
_TO_Z = {"X": ("h", "h"), "Y": ("sx", "sxdg")}


def phase(angle: float) -> list[Gate]:
    return [turn("gphase", angle)] if angle else []


def defined(name: str, num_qubits: int, body: Sequence[Any]) -> Gate:
    return Gate(name, tuple(range(num_qubits)), definition=Definition(num_qubits, tuple(body)))


def require_narrow(name: str, num_qubits: int) -> None:
    if num_qubits > MAX_MATRIX_QUBITS:
        raise NoMeaning(
            f"{name} is known only by its matrix, on {num_qubits} qubits; "
            f"the limit is {MAX_MATRIX_QUBITS}"
        )


def of_matrix(name: str, values: Any, approximation: Any = None) -> Gate:
    num_qubits = len(values).bit_length() - 1
    require_narrow(name, num_qubits)
    matrix: Any = Matrix(name, np.asarray(values, complex), approximation)
    return Gate(name, tuple(range(num_qubits)), definition=matrix)


def placed(whole: Gate, qubits: Sequence[int]) -> Gate:
    return Gate(whole.name, tuple(qubits), whole.params, whole.modifiers, whole.definition)


def modified(whole: Gate, *modifiers: Modifier) -> Gate:
    """Adds modifiers to a gate on qubits 0, 1 and so on. The new controls come first."""
    width = len(whole.qubits) + sum(each.is_control for each in modifiers)
    stacked = (*modifiers, *whole.modifiers)
    return Gate(whole.name, tuple(range(width)), whole.params, stacked, whole.definition)


def controls(values: Iterable[int]) -> list[Modifier]:
    return [CTRL if value else NEGCTRL for value in values]


def onto_last(paulis: Sequence[tuple[str, int]]) -> tuple[list[Gate], list[Gate]]:
    """Returns gates that turn a Pauli product into Z on its last qubit, and their inverse."""
    there, back = (
        [gate(_TO_Z[letter][way], qubit) for letter, qubit in paulis if letter != "Z"]
        for way in (0, 1)
    )
    parity = [gate("cx", qubit, paulis[-1][1]) for _, qubit in paulis[:-1]]
    return there + parity, parity + back


def pauli_rotation(letters: Iterable[str], qubits: Iterable[int], angle: float) -> list[Gate]:
    """Returns gates for exp(-i angle P / 2), where P is the product of the letters."""
    paulis = [pair for pair in zip(letters, qubits) if pair[0] != "I"]
    word = "".join(letter for letter, _ in paulis)
    if not word:
        return phase(-angle / 2)
    if word in ("X", "Y", "Z", "XX", "ZZ"):
        return [turn(f"r{word.lower()}", angle, *(qubit for _, qubit in paulis))]
    there, back = onto_last(paulis)
    return [*there, turn("rz", angle, paulis[-1][1]), *back]


def exchange(angle: float, twist: float = 0.0) -> list[Gate]:
    """Returns exp(-i angle (XX + YY) / 4), between rz(twist) and rz(-twist) on qubit 0."""
    core = [gate("cx", 0, 1), turn("crx", angle, 1, 0), gate("cx", 0, 1)]
    return [turn("rz", twist, 0), *core, turn("rz", -twist, 0)] if twist else core


def permutation(sources: Sequence[int]) -> list[Gate]:
    """Returns swaps after which qubit i has what qubit `sources[i]` held."""
    held, swaps = list(range(len(sources))), []
    for qubit, source in enumerate(sources):
        other = held.index(source, qubit)
        if other != qubit:
            held[qubit], held[other] = held[other], held[qubit]
            swaps.append(gate("swap", qubit, other))
    return swaps


def fourier(qubits: Sequence[int], swaps: bool = True) -> list[Gate]:
    """Returns gates for the Fourier transform. The first qubit is the most significant."""
    gates = []
    for place, qubit in enumerate(qubits):
        gates.append(gate("h", qubit))
        later = enumerate(qubits[place + 1 :], 1)
        gates += [turn("cp", pi * 0.5**distance, other, qubit) for distance, other in later]
    if swaps:
        gates += [gate("swap", qubits[i], qubits[-1 - i]) for i in range(len(qubits) // 2)]
    return gates


def diagonal(angles: Any, qubits: Sequence[int]) -> list[Gate]:
    """Returns gates that give each basis state its phase, the most significant qubit first."""
    angles, gates = np.asarray(angles, float), []
    for last in reversed(range(len(qubits))):
        gates += multiplexed("rz", angles[1::2] - angles[::2], qubits[last], qubits[:last])
        angles = (angles[1::2] + angles[::2]) / 2
    return gates + phase(float(angles[0]))


def preparation(amplitudes: Any, qubits: Sequence[int]) -> list[Gate]:
    """Returns gates that take |0...0> to this state. The first qubit is the most significant."""
    sizes = np.abs(amplitudes)
    gates = diagonal(np.angle(amplitudes), qubits)
    for last in reversed(range(len(qubits))):
        angles = 2 * np.arctan2(sizes[1::2], sizes[::2])
        gates = multiplexed("ry", angles, qubits[last], qubits[:last]) + gates
        sizes = np.hypot(sizes[1::2], sizes[::2])
    return gates
