"""These library operations act by Pauli strings: rotations, evolutions and Clifford operators."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import cos, sin
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from qdiff.ir.angles import simpler_angles
from qdiff.ir.library.dense import MAX_MATRIX_QUBITS
from qdiff.ir.library.operation import (
    Angle,
    Call,
    LibraryOperation,
    Simpler,
    Width,
    droppable,
    require,
    with_item,
    without,
)
from qdiff.ir.lowering.synthesis import synthesize
from qdiff.ir.matrices import Amplitudes, unitary
from qdiff_adapters.circuit import Gate
from qdiff_adapters.circuit.channels import pauli_matrix

Pauli = Annotated[str, Meta(pattern=r"^[IXYZ]{1,8}\Z")]  # a letter for each qubit, in order
Term = tuple[Pauli, Angle]
Terms = Annotated[tuple[Term, ...], Meta(min_length=1, max_length=32)]

CLIFFORD_GATES = ("h", "s", "sdg", "x", "y", "z", "cx", "cz", "swap")
_TO_Z = {"X": ["h"], "Y": ["sdg", "h"], "Z": []}
_FROM_Z = {"X": ["h"], "Y": ["h", "s"], "Z": []}


def commute(paulis: Iterable[str]) -> bool:
    return all(
        sum("I" != a != b != "I" for a, b in zip(*pair, strict=True)) % 2 == 0
        for pair in itertools.combinations(paulis, 2)
    )


def rotation_gates(pauli: str, angle: float) -> list[Gate]:
    """Returns gates for exp(-i angle P / 2), which turn the qubits' parity in P's basis about Z."""
    qubits = [qubit for qubit, letter in enumerate(pauli) if letter != "I"]
    if not qubits:
        return [Gate("gphase", (), (-angle / 2,))]
    if len(qubits) == 1:
        return [Gate("r" + pauli[qubits[0]].lower(), (qubits[0],), (angle,))]
    parity = [Gate("cx", pair) for pair in itertools.pairwise(qubits)]
    there, back = (
        [Gate(name, (qubit,)) for qubit in qubits for name in names[pauli[qubit]]]
        for names in (_TO_Z, _FROM_Z)
    )
    return [*there, *parity, Gate("rz", (qubits[-1],), (angle,)), *parity[::-1], *back]


def rotation_matrix(pauli: str, angle: float) -> Amplitudes:
    matrix = pauli_matrix(pauli)
    return cos(angle / 2) * np.eye(len(matrix)) - 1j * sin(angle / 2) * matrix


def _simpler_strings(pauli: str) -> Iterator[str]:
    for place, letter in enumerate(pauli):
        for other in "IZXY"[: "IZXY".index(letter)]:
            yield pauli[:place] + other + pauli[place + 1 :]


class PauliRotation(LibraryOperation, frozen=True):
    """This is exp(-i angle P / 2) for the Pauli string P."""

    KIND = "pauli_rotation"

    pauli: Pauli
    angle: Angle

    @property
    def num_operands(self) -> int:
        return len(self.pauli)

    def matrix(self) -> Amplitudes:
        return rotation_matrix(self.pauli, self.angle)

    def gates(self) -> Iterable[Gate]:
        return rotation_gates(self.pauli, self.angle)

    def simpler(self) -> Iterator[Simpler]:
        pauli = self.pauli
        for qubit in droppable(len(pauli)):
            yield self._with(pauli=pauli[:qubit] + pauli[qubit + 1 :]), [qubit]
        yield from ((self._with(pauli=other), ()) for other in _simpler_strings(pauli))
        yield from ((self._with(angle=other), ()) for other in simpler_angles(self.angle))


class _OfASum(LibraryOperation, frozen=True):
    terms: Terms
    time: Angle

    def check(self) -> None:
        require(len({len(pauli) for pauli, _ in self.terms}) == 1, "the terms differ in length")

    @property
    def num_operands(self) -> int:
        return len(self.terms[0][0])

    def simpler(self) -> Iterator[Simpler]:
        for terms, gone in self._simpler_terms():
            try:
                yield self._with(terms=terms), gone
            except ValueError:  # a wide sum no longer commutes
                continue
        yield from ((self._with(time=other), ()) for other in simpler_angles(self.time))

    def _simpler_terms(self) -> Iterator[tuple[tuple[Term, ...], Sequence[int]]]:
        terms = self.terms
        for place in droppable(len(terms)):
            yield without(terms, place), ()
        for qubit in droppable(self.num_operands):
            yield tuple((p[:qubit] + p[qubit + 1 :], weight) for p, weight in terms), [qubit]
        for place, (pauli, weight) in enumerate(terms):
            for other in _simpler_strings(pauli):
                yield with_item(terms, place, (other, weight)), ()
            if weight != 1:
                yield with_item(terms, place, (pauli, 1.0)), ()


class Evolution(_OfASum, frozen=True):
    """This is exactly exp(-i time H), where H is the weighted sum of the terms."""

    KIND = "evolution"

    def check(self) -> None:
        super().check()
        fits = self.num_operands <= MAX_MATRIX_QUBITS or commute(p for p, _ in self.terms)
        require(fits, f"on more than {MAX_MATRIX_QUBITS} qubits, the terms must commute")

    def matrix(self) -> Amplitudes:
        hamiltonian = np.sum([weight * pauli_matrix(p) for p, weight in self.terms], axis=0)
        energies, basis = np.linalg.eigh(hamiltonian)
        matrix: Amplitudes = (basis * np.exp(-1j * self.time * energies)) @ basis.conj().T
        return matrix

    def gates(self) -> Iterable[Gate]:
        if not commute(pauli for pauli, _ in self.terms):
            return synthesize(self.matrix(), range(self.num_operands))
        return [g for p, weight in self.terms for g in rotation_gates(p, 2 * weight * self.time)]


class ProductFormula(_OfASum, frozen=True):
    """This is the Lie-Trotter or Suzuki approximation of an `Evolution`, first term first."""

    KIND = "product_formula"

    order: Literal[1, 2, 4, 6] = 1
    steps: Annotated[int, Meta(ge=1, le=16)] = 1

    def matrix(self) -> Amplitudes:
        return np.linalg.matrix_power(self._step(self.order, self.time / self.steps), self.steps)

    def _step(self, order: int, time: float) -> Amplitudes:
        if order > 2:
            share = 1 / (4 - 4 ** (1 / (order - 1)))
            outer = self._step(order - 2, share * time)
            return outer @ outer @ self._step(order - 2, (1 - 4 * share) * time) @ outer @ outer
        if order == 2:
            return self._step(1, -time / 2).conj().T @ self._step(1, time / 2)
        factors = [rotation_matrix(pauli, 2 * weight * time) for pauli, weight in self.terms]
        return reduce(np.matmul, reversed(factors))

    def gates(self) -> Iterator[Gate]:
        times = [self.time / self.steps] * self.steps
        for order in range(self.order, 2, -2):
            share = 1 / (4 - 4 ** (1 / (order - 1)))
            times = [
                t * part for t in times for part in (share, share, 1 - 4 * share, share, share)
            ]
        sweep = self.terms if self.order == 1 else self.terms + self.terms[::-1]
        for time, (pauli, weight) in itertools.product(times, sweep):
            yield from rotation_gates(pauli, weight * time * (2 if self.order == 1 else 1))

    def simpler(self) -> Iterator[Simpler]:
        yield from ((self._with(order=order), ()) for order in (1, 2, 4) if order < self.order)
        yield from ((self._with(steps=steps), ()) for steps in (1, 2) if steps < self.steps)
        yield from super().simpler()


class Clifford(LibraryOperation, frozen=True):
    """This is the product of these gates, which an SDK keeps as a tableau."""

    KIND = "clifford"
    HAS_PHASE = False

    width: Width
    word: Annotated[tuple[Call, ...], Meta(max_length=200)]

    def check(self) -> None:
        for call in self.word:
            require(call.name in CLIFFORD_GATES, f"each gate is one of {', '.join(CLIFFORD_GATES)}")
            require(max(call.qubits) < self.width, "a gate acts on a qubit past the width")

    @property
    def num_operands(self) -> int:
        return self.width

    def matrix(self) -> Amplitudes:
        return unitary(self.gates(), self.width)

    def gates(self) -> Iterator[Gate]:
        return (call.gate() for call in self.word)

    def simpler(self) -> Iterator[Simpler]:
        for gone in droppable(self.width):
            kept = (call for call in self.word if gone not in call.qubits)
            word = tuple(Call(e.name, tuple(q - (q > gone) for q in e.qubits)) for e in kept)
            yield Clifford(self.width - 1, word), [gone]
        for place in range(len(self.word)):
            yield self._with(word=without(self.word, place)), ()
