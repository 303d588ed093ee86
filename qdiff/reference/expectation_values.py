"""This module computes expectation values, and their gradients by the adjoint method."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from qdiff.ir.gradient_inputs import is_trainable
from qdiff.ir.matrices import Amplitudes, Block, apply_block, blocks_of, zero_state
from qdiff.ir.modifiers import Control, body_of, controlled, split_controls, whole_exponent
from qdiff.ir.symbolic import Symbolic
from qdiff_adapters.circuit import Circuit, Gate, Observable, Operation, Undo

Numbers = NDArray[np.float64]

# Each of these gates is exp(-i angle G).
_GENERATORS = {
    name: np.array(rows, dtype=np.complex128)
    for name, rows in {
        "rx": [[0, 0.5], [0.5, 0]],
        "ry": [[0, -0.5j], [0.5j, 0]],
        "rz": [[0.5, 0], [0, -0.5]],
        "p": [[0, 0], [0, -1]],
        "gphase": [[-1]],
    }.items()
}
# A block, and if an input moves it, its generator and its angle.
_Step = tuple[Block, tuple[Amplitudes, Symbolic] | None]


def final_state(circuit: Circuit) -> Amplitudes:
    """Returns the final state, flat. Measurements are passed over, so they must be final."""
    state = zero_state(circuit.num_qubits)
    for block, _ in _steps(circuit.body):
        apply_block(state, block)
    return state.ravel()


def times(observable: Observable, state: Amplitudes) -> Amplitudes:
    """Returns the observable applied to a flat state."""
    width = len(state).bit_length() - 1
    low = width // 2
    table = state.reshape(-1, 1 << low)
    by_flips: dict[int, list[tuple[complex, int]]] = {}
    for weight, factors in observable:
        flips = sum(1 << width - 1 - qubit for qubit, letter in factors if letter != "Z")
        signs = sum(1 << width - 1 - qubit for qubit, letter in factors if letter != "X")
        phase = (-1j) ** (flips & signs).bit_count()  # Y is -iZX
        by_flips.setdefault(flips, []).append((weight * phase, signs))
    total, mask = np.zeros_like(table), (1 << low) - 1
    rows, columns = np.arange(len(table)), np.arange(1 << low)
    for flips, terms in by_flips.items():
        # A string of Z is the outer product of its halves, so their sum is one matrix product.
        highs = np.array([weight * _signs(width - low, signs >> low) for weight, signs in terms])
        lows = np.array([_signs(low, signs & mask) for _, signs in terms], dtype=np.complex128)
        flipped = table.take(rows ^ flips >> low, axis=0).take(columns ^ flips & mask, axis=1)
        flipped *= highs.T @ lows
        total += flipped
    return total.ravel()


@cache
def _parities(width: int) -> Numbers:
    if not width:
        return np.ones(1)
    half = _parities(width - 1)
    return np.concatenate([half, -half])


def _signs(width: int, mask: int) -> Numbers:
    signs: Numbers = _parities(width)[np.arange(1 << width) & mask]
    return signs


def matrix_of(observable: Observable, num_qubits: int) -> Amplitudes:
    side = 1 << num_qubits
    # On the first half of twice as many qubits, it multiplies a flat matrix from the left.
    return times(observable, np.eye(side, dtype=np.complex128).ravel()).reshape(side, side)


def expectations(observables: Iterable[Observable], state: Amplitudes) -> Numbers:
    return np.array([np.vdot(state, times(each, state)).real for each in observables])


def variances(observables: Iterable[Observable], state: Amplitudes) -> Numbers:
    images = (times(each, state) for each in observables)
    return np.array([np.vdot(e, e).real - np.vdot(state, e).real ** 2 for e in images])


def gradients(
    circuit: Circuit, observables: Sequence[Observable], inputs: Sequence[str], state: Amplitudes
) -> Numbers:
    """Returns a row for each observable and a column for each input. `state` is the final one.

    It and its image under the observable go back through the circuit, so no other state is kept.
    """
    found = np.zeros((len(observables), len(inputs)))
    column = {name: place for place, name in enumerate(inputs)}
    for row, observable in zip(found, observables, strict=True):
        shape = (1,) + (2,) * circuit.num_qubits
        pair = state.reshape(shape).copy(), times(observable, state).reshape(shape)
        for op in reversed(circuit.body):
            for block, turn in reversed(list(_steps([op]))):
                if turn:
                    slope = _slope(*pair, block._replace(matrix=turn[0]))
                    for name in turn[1].slopes.keys() & column.keys():
                        row[column[name]] += slope * turn[1].slopes[name]
                for each in pair:
                    apply_block(each, block._replace(matrix=block.matrix.conj().T))
    return found


def _slope(state: Amplitudes, image: Amplitudes, generator: Block) -> float:
    index = [slice(None)] * state.ndim
    for qubit, value in generator.controls:
        index[qubit + 1] = slice(value, value + 1)
    moved = state[tuple(index)].copy()
    apply_block(moved, generator._replace(controls=()))
    return 2 * float(np.vdot(image[tuple(index)], moved).imag)


def _steps(body: Iterable[Operation], outer: tuple[Control, ...] = ()) -> Iterator[_Step]:
    for op in body:
        if isinstance(op, Gate) and is_trainable(op):
            yield from _turns(controlled(op, outer))
        elif isinstance(op, Gate | Undo):
            yield from ((block, None) for block in blocks_of(op, outer))


def _turns(gate: Gate) -> Iterator[_Step]:
    controls, bare = split_controls(gate)
    exponent = whole_exponent(bare.modifiers)
    assert exponent is not None
    if bare.name not in _GENERATORS:
        yield from _steps(body_of(bare, exponent < 0) * abs(exponent), controls)
        return
    angle = bare.params[0] * exponent
    assert isinstance(angle, Symbolic)
    (block,) = blocks_of(Gate(bare.name, bare.qubits, (float(angle),)), controls)
    yield block, (_GENERATORS[bare.name], angle)
