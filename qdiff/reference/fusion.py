"""This module multiplies gates together first, so that a wide state is read far less often."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from qdiff.ir.matrices import Amplitudes, Block, apply_block

FROM_QUBITS = 12  # below this, the products cost more than they save

_FUSED_QUBITS = 5
_LOOKAHEAD = 200


def apply_fused(states: Amplitudes, blocks: Iterable[Block]) -> Amplitudes:
    """Applies the blocks, and may overwrite `states`.

    Axis 0 numbers the states, and axis q + 1 is qubit q.
    """
    for group in _groups(iter(blocks)):
        if len(group) == 1:
            apply_block(states, group[0])
            continue
        qubits = sorted(set().union(*map(_qubits, group)))
        axes = [qubit + 1 for qubit in qubits]
        # The other axes stay as they lie in memory, and none is moved back until the end.
        others = (axis for axis in range(states.ndim) if axis not in axes)
        order = axes + sorted(others, key=lambda axis: -states.strides[axis])
        view = states.transpose(order)
        product = _matrix(group, qubits) @ view.reshape(1 << len(qubits), -1)
        states = product.reshape(view.shape).transpose(np.argsort(order))
    return np.ascontiguousarray(states)


def _qubits(block: Block) -> set[int]:
    return {*block.targets, *(qubit for qubit, _ in block.controls)}


def _groups(blocks: Iterator[Block]) -> Iterator[list[Block]]:
    """Yields groups of blocks to fuse.

    A block may join a group ahead of others that share no qubit with it.
    """
    waiting: list[Block] = []
    while waiting := waiting + list(islice(blocks, _LOOKAHEAD - len(waiting))):
        group, rest = waiting[:1], []
        spanned, barred = _qubits(waiting[0]), set[int]()
        for block in waiting[1:]:
            qubits = _qubits(block)
            if barred.isdisjoint(qubits) and len(spanned | qubits) <= _FUSED_QUBITS:
                group.append(block)
                spanned |= qubits
            else:
                rest.append(block)
                barred |= qubits
        yield group
        waiting = rest


def _matrix(group: list[Block], qubits: list[int]) -> Amplitudes:
    side, place = 1 << len(qubits), qubits.index
    columns = np.eye(side, dtype=np.complex128).reshape((side,) + (2,) * len(qubits))
    for matrix, targets, controls in group:
        moved = tuple((place(qubit), value) for qubit, value in controls)
        apply_block(columns, Block(matrix, tuple(map(place, targets)), moved))
    return columns.reshape(side, side).T
