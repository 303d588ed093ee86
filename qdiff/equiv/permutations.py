"""This module splits gates into steps that each take every basis state to one other.

A compiled Toffoli gate passes through superpositions, so gates are multiplied until it is whole.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from qdiff.ir.matrices import Block, blocks_of, product_on
from qdiff.reference import OutOfReach
from qdiff_adapters.circuit import Gate

_MOST_BLOCKS = 50_000
_WIDEST_STEP = 6  # qubits, not counting the controls of a single gate
_ROUNDING = 1e-9


class Step(NamedTuple):
    """A step takes basis state i of its block's targets to `images[i]`, turned by `angles[i]`."""

    block: Block
    images: list[int]
    angles: list[float]
    error: float  # how far the block's matrix is from that


def steps_of(gates: Sequence[Gate]) -> list[Step]:
    """Returns the steps, or raises OutOfReach if a superposition lasts or spreads too far."""
    steps = []
    unfinished: dict[int, Block] = {}
    for given in _blocks(gates):
        earlier = {unfinished[q].targets: unfinished[q] for q in given.qubits if q in unfinished}
        if not earlier and (step := _step(given)):
            steps.append(step)
            continue
        block = _product([*earlier.values(), given])
        unfinished.update(dict.fromkeys(block.targets, block))
        if step := _step(block):
            steps.append(step)
            for qubit in block.targets:
                del unfinished[qubit]
    if unfinished:
        raise OutOfReach
    return steps


def _blocks(gates: Sequence[Gate]) -> list[Block]:
    """Returns the blocks with those on one qubit as early as can be, since they finish a step."""
    blocks = list(islice((each for gate in gates for each in blocks_of(gate)), _MOST_BLOCKS + 1))
    if len(blocks) > _MOST_BLOCKS:
        raise OutOfReach
    groups: list[list[Block]] = []
    latest: dict[int, list[Block]] = {}
    for block in blocks:
        qubits = block.qubits
        if len(qubits) == 1 and qubits[0] in latest:
            latest[qubits[0]].append(block)
        else:
            groups.append([block])
            latest.update(dict.fromkeys(qubits, groups[-1]))
    return [block for group in groups for block in group]


def _product(blocks: Sequence[Block]) -> Block:
    qubits = sorted({qubit for block in blocks for qubit in block.qubits})
    if len(qubits) > _WIDEST_STEP:
        raise OutOfReach
    return Block(product_on(blocks, qubits), tuple(qubits), ())


def _step(block: Block) -> Step | None:
    if len(block.targets) > _WIDEST_STEP:
        raise OutOfReach
    sizes = np.abs(block.matrix)
    largest = sizes.argmax(axis=0), np.arange(len(sizes))
    sizes[largest] = 0
    if (error := float(np.linalg.norm(sizes))) > _ROUNDING:
        return None
    return Step(block, largest[0].tolist(), np.angle(block.matrix[largest]).tolist(), error)
