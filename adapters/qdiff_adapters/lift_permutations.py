"""This module writes a permutation of basis states as NOT gates under controls.

No matrix is made, so it may be far wider than a `Matrix`, and the reference only moves amplitudes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from qdiff_adapters.circuit import CTRL, Gate
from qdiff_adapters.lift_gates import defined
from qdiff_adapters.lifter_interface import NoMeaning

MAX_PERMUTATION_QUBITS = 20
_MAX_GATES = 20_000
_MAX_STEPS = 2**30  # each gate is applied to the whole table


def require_listable(name: str, num_qubits: int) -> None:
    """Raises NoMeaning if a permutation is too wide for its images to be listed."""
    if num_qubits > MAX_PERMUTATION_QUBITS:
        raise NoMeaning(
            f"{name} permutes the basis states of {num_qubits} qubits; "
            f"the limit is {MAX_PERMUTATION_QUBITS}"
        )


def of_permutation(name: str, images: Any) -> Gate:
    """Returns the gate that takes |i> to |images[i]>. Its first qubit is the most significant."""
    width = len(images).bit_length() - 1
    require_listable(name, width)
    images, states = np.asarray(images, dtype=np.int64), np.arange(1 << width)
    if not np.array_equal(np.sort(images), states):
        raise NoMeaning(f"{name} is not reversible: it does not permute the basis states")
    # With the qubits that it only reads on top, what each of them adds is found just once.
    changed = int(np.bitwise_or.reduce(images ^ states))
    order = sorted(range(width), key=lambda qubit: changed >> width - 1 - qubit & 1)
    old_states = states.reshape((2,) * width).transpose(order).ravel()
    table = np.argsort(old_states)[images[old_states]].astype(np.int32)
    size = 1 << len(_digits_set(changed))
    shifts = (table - states).reshape(-1, size) % size
    if (shifts == shifts[:, :1]).all():  # it adds to one register
        count = len(shifts).bit_length() - 1
        read, written = order[:count], order[count:]
        gates: Iterator[Gate] = (
            each
            for number, controls in addends(shifts[:, 0], read, size)
            for each in addition(number, written, controls)
        )
        return defined(name, width, _limited(name, gates, _MAX_GATES))
    by_digit = order[::-1]
    gates = (
        _flip(by_digit[digit], [by_digit[each] for each in _digits_set(ones)])
        for ones, digit in _flips_to_identity(table)
    )
    return defined(name, width, _limited(name, gates, min(_MAX_GATES, _MAX_STEPS >> width))[::-1])


def addition(number: int, register: Sequence[Any], controls: Sequence[Any] = ()) -> Iterator[Gate]:
    """Yields gates that add a number to a register, modulo its size, where all controls are 1."""
    for digit in _digits_set(number % (1 << len(register))):
        carrying = register[: len(register) - digit]
        for place, target in enumerate(carrying):
            yield _flip(target, [*controls, *carrying[place + 1 :]])


def addends(values: Any, qubits: Sequence[Any], modulus: int) -> Iterator[tuple[int, list[Any]]]:
    """Yields the terms of a function, given its value for each basis state of the qubits.

    A term is a number, and the qubits that must all be 1 for it to count.
    """
    terms = np.array(values).reshape((2,) * len(qubits)) % modulus
    for axis in range(len(qubits)):  # the Moebius transform
        halves = np.moveaxis(terms, axis, 0)
        halves[1] = (halves[1] - halves[0]) % modulus
    for index in np.flatnonzero(terms).tolist():
        yield int(np.ravel(terms)[index]), [qubits[-1 - digit] for digit in _digits_set(index)]


def _flip(target: Any, controls: Sequence[Any]) -> Gate:
    return Gate("x", (*controls, target), (), (CTRL,) * len(controls), None)


def _limited(name: str, gates: Iterator[Gate], limit: int) -> list[Gate]:
    taken = list(islice(gates, limit + 1))
    if len(taken) > limit:
        raise NoMeaning(f"{name} is too irregular a permutation; the limit is {limit:,} gates")
    return taken


def _flips_to_identity(table: Any) -> Iterator[tuple[int, int]]:
    """Yields a mask of controls and the digit to flip, and applies each flip to `table`.

    This is the basic algorithm of Miller, Maslov and Dueck, A transformation based algorithm for
    reversible logic synthesis (2003). A mask that is at least `row` spares all earlier rows.
    """
    states, row = np.arange(len(table), dtype=table.dtype), 0
    while (is_wrong := table[row:] != states[row:]).any():
        row += int(is_wrong.argmax())
        image, rest = int(table[row]), table[row:]
        for digit in [*_digits_set(row & ~image), *_digits_set(image & ~row)]:
            ones = row if image >> digit & 1 else image
            while ones and ones & ones - 1 >= row:
                ones &= ones - 1
            rest ^= (rest & ones == ones).astype(table.dtype) << digit
            image ^= 1 << digit
            yield ones, digit


def _digits_set(number: int) -> list[int]:
    return [digit for digit in range(number.bit_length()) if number >> digit & 1]
