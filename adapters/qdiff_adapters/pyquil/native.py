"""A native is a Program with its width. This module tells what it can without running one."""

from __future__ import annotations

from typing import Any, NamedTuple

from qdiff_adapters.branches import Move, count_dynamic
from qdiff_adapters.interface import Size
from qdiff_adapters.last_native import kept_for_last_native
from qdiff_adapters.pyquil.flow import read_moves

READOUT = "ro"  # the one memory region that holds all of the circuit's bits


class Native(NamedTuple):
    """This is a Program, with its number of qubits."""

    program: Any
    num_qubits: int  # Quil declares no qubits, so a Program does not know of idle ones


def width(native: Native) -> int:
    highest: int = max(native.program.get_qubit_indices(), default=-1)
    return max(native.num_qubits, highest + 1)


def num_bits(program: Any) -> int:
    readout = program.declarations.get(READOUT)
    return 0 if readout is None else int(readout.memory_size)


@kept_for_last_native
def size_and_moves(native: Native) -> tuple[Size, list[Move]]:
    """Returns the size, and the moves with each qubit's number as its place."""
    instructions, qubits = native.program.instructions, width(native)
    moves = read_moves(instructions, range(qubits))
    return Size(qubits, num_bits(native.program), len(instructions), count_dynamic(moves)), moves


def size(native: Native) -> Size:
    return size_and_moves(native)[0]
