"""These library operations are defined by their entries: matrices, states and the QFT."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import atan2, pi, sqrt
from typing import Annotated

import numpy as np
from msgspec import Meta

from qdiff.ir.library.operation import (
    PRECISION,
    Angle,
    Bit,
    Complex,
    LibraryOperation,
    Simpler,
    Width,
    controls_for,
    digits,
    droppable,
    halves,
    require,
    width_of,
    with_item,
    without,
)
from qdiff.ir.lowering.synthesis import synthesize
from qdiff.ir.matrices import Amplitudes
from qdiff.ir.modifiers import controlled
from qdiff_adapters.circuit import Gate

MAX_MATRIX_QUBITS = 5


def pairs_of(values: Iterable[complex]) -> tuple[Complex, ...]:
    return tuple((float(each.real) + 0.0, float(each.imag) + 0.0) for each in values)


def _numbers(pairs: Sequence[Complex]) -> Amplitudes:
    return np.array([complex(*pair) for pair in pairs], dtype=np.complex128)


def _is_unitary(matrix: Amplitudes) -> bool:
    if not np.abs(matrix).max() < 2:
        return False
    return bool(np.abs(matrix @ matrix.conj().T - np.eye(len(matrix))).max() < PRECISION / 10)


class Matrix(LibraryOperation, frozen=True):
    """This is any unitary on a few qubits, given by its rows."""

    KIND = "matrix"

    rows: Annotated[tuple[tuple[Complex, ...], ...], Meta(max_length=2**MAX_MATRIX_QUBITS)]

    @classmethod
    def of(cls, matrix: Amplitudes) -> Matrix:
        return cls(tuple(map(pairs_of, matrix)))

    def check(self) -> None:
        require({len(row) for row in self.rows} == {len(self.rows)}, "the matrix must be square")
        require(_is_unitary(self.matrix()), "the matrix must be unitary")

    @property
    def num_operands(self) -> int:
        return width_of(len(self.rows))

    def matrix(self) -> Amplitudes:
        return np.array([_numbers(row) for row in self.rows])

    def gates(self) -> Iterable[Gate]:
        return synthesize(self.matrix(), range(self.num_operands))

    def simpler(self) -> Iterator[Simpler]:
        matrix = self.matrix()
        side = len(matrix)
        if self.num_operands > 1:
            for kept, qubit in halves(tuple(range(side))):
                left, _, right = np.linalg.svd(matrix[np.ix_(kept, kept)])
                yield Matrix.of(left @ right), [qubit]  # the nearest unitary
        shift = np.roll(np.eye(side, dtype=np.complex128), 1, axis=0)
        for plain in map(Matrix.of, (shift @ shift.T, shift, 1j * shift)):
            if plain == self:
                break
            yield plain, ()


class Diagonal(LibraryOperation, frozen=True):
    """This turns the phase of basis state i by `phases[i]`."""

    KIND = "diagonal"

    phases: tuple[Angle, ...]

    @property
    def num_operands(self) -> int:
        return width_of(len(self.phases))

    def matrix(self) -> Amplitudes:
        return np.diag(np.exp(1j * np.array(self.phases)))

    def gates(self) -> Iterable[Gate]:
        return _phase_gates(self.phases)

    def simpler(self) -> Iterator[Simpler]:
        if self.num_operands > 1:
            yield from ((Diagonal(phases), [qubit]) for phases, qubit in halves(self.phases))
        yield from self._with_simpler_angles("phases")


def _phase_gates(phases: Sequence[float]) -> Iterator[Gate]:
    """Yields one phase for each set of qubits, which applies where they are all 1."""
    width = width_of(len(phases))
    shares = np.array(phases, dtype=float).reshape((2,) * width)
    for axis in range(width):
        shares = np.diff(shares, axis=axis, prepend=0)
    for index, share in enumerate(shares.flat):
        ones = [control for control in controls_for(index, width) if control[1]]
        if share and ones:
            yield controlled(Gate("p", (ones[-1][0],), (float(share),)), ones[:-1])
        elif share:
            yield Gate("gphase", (), (float(share),))


class _Preparation(LibraryOperation, frozen=True):
    """A preparation takes |0...0> to a state."""

    def state(self) -> Amplitudes:
        raise NotImplementedError

    @property
    def zeroed(self) -> Sequence[int]:
        return range(self.num_operands)

    def matrix(self) -> Amplitudes:
        state = self.state()
        return np.outer(state, np.arange(len(state)) == 0).astype(np.complex128)

    def gates(self) -> Iterator[Gate]:
        """Yields turns that give each qubit its odds, given those before it, and then phases."""
        state = self.state()
        for qubit in range(self.num_operands):
            weights = np.linalg.norm(state.reshape(2**qubit, 2, -1), axis=2)
            for before, (zero, one) in enumerate(weights):
                if one:
                    turn = Gate("ry", (qubit,), (2 * atan2(one, zero),))
                    yield controlled(turn, controls_for(before, qubit))
        yield from _phase_gates(list(np.angle(state)))


class State(_Preparation, frozen=True):
    """This prepares the state that has these amplitudes."""

    KIND = "state"

    amplitudes: tuple[Complex, ...]

    @classmethod
    def of(cls, vector: Amplitudes) -> State:
        return cls(pairs_of(vector / np.linalg.norm(vector)))

    def check(self) -> None:
        state = self.state()
        is_unit = np.all(np.abs(state) < 2) and abs(np.linalg.norm(state) - 1) < PRECISION / 10
        require(is_unit, "the state must have norm 1")

    @property
    def num_operands(self) -> int:
        return width_of(len(self.amplitudes))

    def state(self) -> Amplitudes:
        return _numbers(self.amplitudes)

    def simpler(self) -> Iterator[Simpler]:
        for half, qubit in halves(self.amplitudes):
            if self.num_operands > 1 and np.linalg.norm(_numbers(half)):
                yield State.of(_numbers(half)), [qubit]
        state = self.state()
        for place in np.flatnonzero(state):
            fewer = state.copy()
            fewer[place] = 0
            if np.linalg.norm(fewer):
                yield State.of(fewer), ()
        if state.imag.any():
            yield State.of(np.abs(state).astype(np.complex128)), ()


class BasisState(_Preparation, frozen=True):
    """This prepares the basis state in which qubit i holds `bits[i]`."""

    KIND = "basis_state"

    bits: tuple[Bit, ...]

    @property
    def num_operands(self) -> int:
        return len(self.bits)

    def state(self) -> Amplitudes:
        width = len(self.bits)
        hits = [tuple(digits(index, width)) == self.bits for index in range(2**width)]
        return np.array(hits, dtype=np.complex128)

    def gates(self) -> Iterator[Gate]:
        return (Gate("x", (qubit,)) for qubit, bit in enumerate(self.bits) if bit)

    def simpler(self) -> Iterator[Simpler]:
        for qubit, bit in enumerate(self.bits):
            if len(self.bits) > 1:
                yield BasisState(without(self.bits, qubit)), [qubit]
            if bit:
                yield BasisState(with_item(self.bits, qubit, 0)), ()


class UniformState(_Preparation, frozen=True):
    """This prepares the even superposition of the first `count` basis states."""

    KIND = "uniform_state"

    width: Width
    count: int

    def check(self) -> None:
        require(1 <= self.count <= 2**self.width, "count must be from 1 to 2**width")

    @property
    def num_operands(self) -> int:
        return self.width

    def state(self) -> Amplitudes:
        return np.array(np.arange(2**self.width) < self.count, np.complex128) / sqrt(self.count)

    def simpler(self) -> Iterator[Simpler]:
        if self.width > 1:
            yield UniformState(self.width - 1, min(self.count, 2 ** (self.width - 1))), [0]
        yield from ((UniformState(self.width, count), ()) for count in range(1, self.count)[:8])


class Fourier(LibraryOperation, frozen=True):
    """|j> becomes the sum of exp(2 pi i j k / N) |k> / sqrt(N)."""

    KIND = "qft"

    width: Width

    @property
    def num_operands(self) -> int:
        return self.width

    def matrix(self) -> Amplitudes:
        side = 2**self.width
        turns = np.outer(range(side), range(side)) % side / side
        matrix: Amplitudes = np.exp(2j * pi * turns) / side**0.5
        return matrix

    def gates(self) -> Iterator[Gate]:
        for qubit in range(self.width):
            yield Gate("h", (qubit,))
            for lower in range(qubit + 1, self.width):
                yield Gate("cp", (lower, qubit), (pi / 2 ** (lower - qubit),))
        for qubit in range(self.width // 2):
            yield Gate("swap", (qubit, self.width - 1 - qubit))

    def simpler(self) -> Iterator[Simpler]:
        for qubit in droppable(self.width):
            yield Fourier(self.width - 1), [qubit]
