"""These messages are about the values that a user's function returns, such as a QNode's."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

CALL = "QNode"  # the part that calls one, and the variant under which that is reported


class Returned(NamedTuple):
    """This describes one value that the function returns."""

    label: str
    kind: str  # as PennyLane names its measurement, such as probs or vn_entropy
    is_implied: bool  # it follows from the outcomes, the state or an observable that is asked
    shots: Sequence[int] = ()  # the function's own
    obstacle: str = ""  # why it cannot be judged
    qubits: Sequence[int] = ()  # the most significant first
    observable: Sequence[tuple[float, str, Sequence[int]]] | None = None  # a `PauliSum`
    split: int = 0  # of a mutual information: how many of the qubits are in the first part
    log_base: float = math.e
    # Only after a mid-circuit measurement: how many of the circuit's last operations are readouts.
    readouts: int | None = None
    bits: Sequence[int] = ()  # of a statistic of measured values: those that its qubits stand for
    is_waived: bool = False  # the obstacle is by design, or the SDK promises no one value
    width: int = 0  # how many wires the device simulates
    differentiated_twice_by: str = ""  # its own method, if the function allows second derivatives
    gradient_as: str = ""  # the estimator that differentiates such a value by its own method
    stands_for: tuple[str, str] = ("", "")  # the estimator of the same call, and its `:simulator`
    is_one_term: bool = False  # the SDK does not measure its observable in parts that may cancel


class Call(NamedTuple):
    """This query asks an `Original` for its `Returns`."""

    shots: Sequence[int]  # none, one number, or a shot vector
    seed: int


class Returns(NamedTuple):
    """These are the values that a function returned, with their precision."""

    # Each is complex128, and empty if its shape was wrong. Shots of qubits are given as
    # frequencies, and those of an observable as its first two moments. The entries of a shot
    # vector follow each other, each with all the values.
    values: Sequence[bytes]
    error: float
