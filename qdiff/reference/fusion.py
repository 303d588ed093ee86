"""This module multiplies gates together first, so that a wide state is read far less often."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from qdiff.ir.matrices import Amplitudes, Block, apply_block, product_on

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
        qubits = sorted({qubit for block in group for qubit in block.qubits})
        axes = [qubit + 1 for qubit in qubits]
        # The other axes stay as they lie in memory, and none is moved back until the end.
        others = (axis for axis in range(states.ndim) if axis not in axes)
        order = axes + sorted(others, key=lambda axis: -states.strides[axis])
        view = states.transpose(order)
        product = product_on(group, qubits) @ view.reshape(1 << len(qubits), -1)
        states = product.reshape(view.shape).transpose(np.argsort(order))
    return np.ascontiguousarray(states)


def _groups(blocks: Iterator[Block]) -> Iterator[list[Block]]:
    """Yields groups of blocks to fuse.

    A block may join a group ahead of others that share no qubit with it.
    """
    waiting: list[Block] = []
    while waiting := waiting + list(islice(blocks, _LOOKAHEAD - len(waiting))):
        group, rest = waiting[:1], []
        spanned, barred = set(waiting[0].qubits), set[int]()
        for block in waiting[1:]:
            qubits = set(block.qubits)
            if barred.isdisjoint(qubits) and len(spanned | qubits) <= _FUSED_QUBITS:
                group.append(block)
                spanned |= qubits
            else:
                rest.append(block)
                barred |= qubits
        yield group
        waiting = rest
