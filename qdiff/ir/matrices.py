"""This module gives the matrices of gates. A matrix's first qubit is its most significant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qdiff.ir.modifiers import Control, body_of, inverses, split_controls, whole_exponent
from qdiff_adapters.circuit import Barrier, Gate, Modifier, Undo
from qdiff_adapters.circuit.gates import GATES, MAX_ROOT_QUBITS

Amplitudes = NDArray[np.complex128]

# Rounding must not decide on which side of the branch cut an eigenvalue of -1 falls.
_CUT_WIDTH = 1e-9
_ALWAYS_MULTIPLIED_OUT = 3  # qubits; a wider user gate is cheaper applied gate by gate


class Block(NamedTuple):
    """A block is a small matrix on `targets`, applied where every control holds its value."""

    matrix: Amplitudes
    targets: tuple[int, ...]
    controls: tuple[Control, ...]

    @property
    def qubits(self) -> list[int]:
        return [*self.targets, *(qubit for qubit, _ in self.controls)]


def blocks_of(gate: Gate | Undo, outer_controls: tuple[Control, ...] = ()) -> Iterable[Block]:
    if isinstance(gate, Undo):
        return (block for each in inverses(gate) for block in blocks_of(each, outer_controls))
    if gate.modifiers or gate.definition or outer_controls:
        return _taken_apart(gate, outer_controls)
    return _plain_blocks(gate.name, gate.qubits, gate.params)


@lru_cache(maxsize=4096)
def _plain_blocks(
    name: str, qubits: tuple[int, ...], params: tuple[float, ...]
) -> tuple[Block, ...]:
    if GATES[name].matrix:
        return (Block(_table_matrix(name, params), qubits, ()),)
    return tuple(_taken_apart(Gate(name, qubits, params), ()))


def _taken_apart(gate: Gate, outer_controls: tuple[Control, ...]) -> Iterator[Block]:
    own_controls, bare = split_controls(gate)
    controls = outer_controls + own_controls
    if _has_own_matrix(bare):
        yield Block(bare_matrix(bare), bare.qubits, controls)
        return
    exponent = whole_exponent(bare.modifiers)
    assert exponent is not None
    body = body_of(bare, inverted=exponent < 0)
    if not body:  # its exponent may be vast
        return
    for _ in range(abs(exponent)):
        for inner in body:
            if isinstance(inner, Gate):
                yield from blocks_of(inner, controls)


def _has_own_matrix(bare: Gate) -> bool:
    if whole_exponent(bare.modifiers) not in (1, -1):
        return len(bare.qubits) <= MAX_ROOT_QUBITS
    if bare.definition:
        return len(bare.qubits) <= _ALWAYS_MULTIPLIED_OUT
    return GATES[bare.name].matrix is not None


def bare_matrix(bare: Gate) -> Amplitudes:
    """Returns the read-only matrix of a gate that has no control modifiers, on its own qubits."""
    qubits = tuple(range(len(bare.qubits)))
    return _cached_matrix(Gate(bare.name, qubits, bare.params, bare.modifiers, bare.definition))


def _table_matrix(name: str, params: tuple[float, ...]) -> Amplitudes:
    rows = GATES[name].matrix
    assert rows
    matrix = np.array(rows(*params), dtype=np.complex128)
    matrix.flags.writeable = False
    return matrix


@lru_cache(maxsize=4096)
def _cached_matrix(bare: Gate) -> Amplitudes:
    if not bare.definition and GATES[bare.name].matrix:
        matrix = _table_matrix(bare.name, bare.params)
    else:
        matrix = unitary(body_of(bare), len(bare.qubits))
    for modifier in reversed(bare.modifiers):
        matrix = _modified(matrix, modifier)
    matrix.flags.writeable = False
    return matrix


def _modified(matrix: Amplitudes, modifier: Modifier) -> Amplitudes:
    if modifier.kind == "inv":
        return matrix.conj().T
    if not modifier.is_root and abs(modifier.exponent) <= 64:
        return np.linalg.matrix_power(matrix, int(modifier.exponent))
    from scipy.linalg import schur  # slow to import, and seldom needed

    triangle, basis = schur(matrix, output="complex")
    angles = np.angle(np.diagonal(triangle))
    angles[angles < _CUT_WIDTH - np.pi] += 2 * np.pi
    powered: Amplitudes = (basis * np.exp(1j * modifier.exponent * angles)) @ basis.conj().T
    return powered


def apply_block(states: Amplitudes, block: Block) -> None:
    """Applies a block in place. Axis 0 numbers the states, and axis q + 1 is qubit q."""
    matrix, targets, controls = block
    if controls:
        index = [slice(None)] * states.ndim
        for qubit, value in controls:
            index[qubit + 1] = slice(value, value + 1)
        states = states[tuple(index)]
    view = states.transpose(_targets_first(targets, states.ndim))
    if len(targets) == 1 and matrix[0, 1] == 0 == matrix[1, 0]:
        for half, factor in zip(view, matrix.diagonal(), strict=True):
            if factor != 1:
                half *= factor
    else:
        view[...] = (matrix @ view.reshape(len(matrix), -1)).reshape(view.shape)


@lru_cache(maxsize=4096)
def _targets_first(targets: tuple[int, ...], count: int) -> tuple[int, ...]:
    axes = [qubit + 1 for qubit in targets]
    return (*axes, *(axis for axis in range(count) if axis not in axes))


def zero_state(num_qubits: int) -> Amplitudes:
    """Returns |0...0> in the shape that `apply_block` takes."""
    state = np.zeros((1,) + (2,) * num_qubits, dtype=np.complex128)
    state.flat[0] = 1
    return state


def unitary(operations: Iterable[Gate | Barrier], num_qubits: int) -> Amplitudes:
    blocks = (block for op in operations if isinstance(op, Gate) for block in blocks_of(op))
    return _product(blocks, num_qubits)


def product_on(blocks: Iterable[Block], qubits: Sequence[int]) -> Amplitudes:
    """Returns the matrix of the blocks on these qubits, which must include all of theirs."""
    place = qubits.index
    moved = (
        Block(matrix, tuple(map(place, targets)), tuple((place(q), on) for q, on in controls))
        for matrix, targets, controls in blocks
    )
    return _product(moved, len(qubits))


def _product(blocks: Iterable[Block], num_qubits: int) -> Amplitudes:
    side = 1 << num_qubits
    columns = np.eye(side, dtype=np.complex128).reshape((side,) + (2,) * num_qubits)
    for block in blocks:
        apply_block(columns, block)
    return columns.reshape(side, side).T


def has_disputed_root(gate: Gate) -> bool:
    """Says whether SDKs may fairly read a fractional power in `gate` otherwise than we do.

    We take the principal root of the matrix. An SDK may scale the angles instead, which is the
    same only while they stay clear of the branch cut at an eigenvalue of -1.
    """
    _, bare = split_controls(gate)
    if whole_exponent(bare.modifiers) is not None:
        return False
    if bare.definition or len(bare.modifiers) > 1 or sum(map(abs, bare.params)) >= np.pi:
        return True
    eigenvalues = np.linalg.eigvals(bare_matrix(Gate(bare.name, bare.qubits, bare.params)))
    return bool(np.any(np.abs(eigenvalues + 1) < 1e-6))


def state_distance(first: Amplitudes, second: Amplitudes) -> float:
    """Returns the distance in norm at the best global phase. Fidelity loses half the digits."""
    overlap = np.vdot(second, first)
    phase = overlap / abs(overlap) if abs(overlap) > 0 else 1.0
    return float(np.linalg.norm(first - phase * second))
