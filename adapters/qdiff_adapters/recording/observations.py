"""These functions put the parts of an observation into the form that the record has."""

from __future__ import annotations

import itertools
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from qdiff_adapters import lift_gates
from qdiff_adapters.circuit import (
    Barrier,
    Channel,
    Circuit,
    Gate,
    Measure,
    Operation,
    Reset,
    Undo,
    channels,
    has_channel,
    has_loop,
    rewrite,
)
from qdiff_adapters.interface import DOUBLE, SINGLE, Promise, TooLarge, Unsupported
from qdiff_adapters.observables import labelled_sum
from qdiff_adapters.recorded_calls import ChangedStart, FinalState, Result
from qdiff_adapters.recording.hooks import Begun
from qdiff_adapters.returned_values import Returned

_MOST_ENTRIES = 2**20  # of a state that is written down
_MOST_MATRIX_QUBITS = 14
_MOST_START_QUBITS = 10  # its preparation takes a gate for each amplitude
_MOST_MIXED_START_QUBITS = 4  # its channel has 16 ** qubits entries
START_ERROR = 3e-7  # how far from pure and normalised a given start may be, as single precision is


def values_for(names: Iterable[str]) -> dict[str, float]:
    """Returns a value in general position for each symbol, which depends on its name alone."""
    return {name: 0.2 + zlib.crc32(name.encode()) % 7001 / 10_000 for name in names}


def plain_arguments(named: Mapping[str, Any]) -> dict[str, str]:
    """Returns the numbers among the arguments, and the others' types. Text may be a credential."""
    return {
        name: repr(value) if isinstance(value, (int, float)) else f"<{type(value).__name__}>"
        for name, value in named.items()
        if value is not None
    }


def precision_of(dtype: Any) -> Promise:
    """Returns what a simulator that works in this type promises."""
    return Promise(SINGLE if np.finfo(dtype).bits <= 32 else DOUBLE)


def all_of(promises: Sequence[Promise]) -> Promise:
    """Returns what several steps promise together."""
    return Promise(
        sum({each.error for each in promises}),
        keeps_state=all(each.keeps_state for each in promises),
        per_result=any(each.per_result for each in promises),
        keeps_unitary=all(each.keeps_unitary for each in promises),
        keeps_unmeasured_state=all(e.keeps_state or e.keeps_unmeasured_state for e in promises),
    )


def from_start(circuit: Circuit, start: Any, qubits: Sequence[int]) -> Circuit:
    """Returns the circuit behind operations that make a state, given as a vector or a matrix.

    The first of the qubits is the most significant.
    """
    side, start = 1 << len(qubits), np.asarray(start, dtype=complex)
    if start.size == side * side > side:
        matrix = start.reshape(side, side)
        fullest = int(np.argmax(matrix.diagonal().real))
        start = matrix[:, fullest] / np.sqrt(abs(matrix[fullest, fullest]) or 1.0)
        if np.abs(np.outer(start, start.conj()) - matrix).max() > START_ERROR:
            return replace(circuit, body=(_mixture(matrix, qubits), *circuit.body))
    start = start.ravel()
    if len(start) != side or not abs(np.linalg.norm(start) - 1) < START_ERROR:
        raise Unsupported("it starts from a state that is not normalised")
    if len(places := np.flatnonzero(start)) == 1:
        return from_basis_state(circuit, int(places[0]), qubits)
    if len(qubits) > _MOST_START_QUBITS:
        raise TooLarge(f"it starts from a given state on over {_MOST_START_QUBITS} qubits")
    return replace(circuit, body=(*lift_gates.preparation(start, qubits), *circuit.body))


def _mixture(matrix: Any, qubits: Sequence[int]) -> Channel:
    if len(qubits) > _MOST_MIXED_START_QUBITS:
        raise TooLarge(f"it starts from a mixed state on over {_MOST_MIXED_START_QUBITS} qubits")
    weights, states = np.linalg.eigh(matrix)
    weights = weights.clip(0) / (weights.clip(0).sum() or 1.0)
    nearest = states * weights @ states.conj().T
    if not (weights.any() and np.abs(nearest - matrix).max() < START_ERROR):
        raise Unsupported("it starts from a state that is not normalised")
    return Channel(tuple(qubits), channels.mixed_preparation(nearest), "the start")


def leaving_alone(start: Callable[[], Any], begun: Begun) -> Begun:
    """Returns the share of a call that must not change the array that `start` gives."""
    (observation, convert), before = begun, np.array(start())

    def checked(result: Any) -> Result:
        distance = float(np.linalg.norm(np.ravel(start()) - before.ravel()))
        return ChangedStart(distance) if distance > 0 else convert(result)

    return observation, checked


def from_basis_state(circuit: Circuit, index: int, qubits: Sequence[int]) -> Circuit:
    flips = [Gate("x", (qubit,)) for at, qubit in enumerate(qubits[::-1]) if index >> at & 1]
    return replace(circuit, body=(*flips, *circuit.body))


def require_small_state(entries: int) -> None:
    if entries > _MOST_ENTRIES:
        raise TooLarge(f"a state of over {_MOST_ENTRIES:,} entries is not recorded")


def is_unitary(circuit: Circuit) -> bool:
    return all(isinstance(op, (Gate, Barrier, Undo)) for op in circuit.body)


def require_unitary(circuit: Circuit) -> None:
    if not is_unitary(circuit):
        raise Unsupported("the circuit is not unitary, so the result may be that of one random run")


def with_draws_kept(circuit: Circuit, is_pure: bool) -> Circuit:
    """Returns the circuit with a further bit for each outcome that one run of it draws.

    A simulator whose state `is_pure` draws one at each reset too.
    """
    if has_loop(circuit.body) or (is_pure and has_channel(circuit.body)):
        raise Unsupported("its result is that of one random run through a loop or through noise")
    bits = itertools.count(circuit.num_bits)

    def kept(op: Operation) -> list[Operation]:
        if isinstance(op, Measure) or (is_pure and isinstance(op, Reset)):
            return [Measure(op.qubit, next(bits)), op]
        return [op]

    body = rewrite(circuit.body, kept)
    return replace(circuit, body=body, num_bits=next(bits))


def final_state(values: Any, qubits: Sequence[int], **more: Any) -> FinalState:
    require_small_state(np.size(values))
    return FinalState(np.asarray(values, dtype=complex).tobytes(), list(qubits), **more)


def on_a_product_state(
    circuit: Circuit, qubits: Sequence[int]
) -> tuple[Circuit, Callable[[Any], FinalState]]:
    """Returns the circuit behind a product state in general position, and a matrix's image of that.

    Product states span all states, so a wrong matrix has a wrong image.
    """
    if len(qubits) > _MOST_MATRIX_QUBITS:
        raise TooLarge(f"a matrix on over {_MOST_MATRIX_QUBITS} qubits is not recorded")
    require_unitary(circuit)
    gates, state = [], np.ones(1, dtype=complex)
    for at, qubit in enumerate(qubits):
        y, z = 0.7 + 0.11 * at, 0.3 + 0.17 * at
        gates += [Gate("ry", (qubit,), (y,)), Gate("p", (qubit,), (z,))]
        state = np.outer(state, [np.cos(y / 2), np.exp(1j * z) * np.sin(y / 2)]).ravel()
    turned = replace(circuit, body=(*gates, *circuit.body))
    return turned, lambda matrix: final_state(np.asarray(matrix) @ state, qubits)


def expectation_of(
    observable: Any, places: Mapping[str, int], shots: int = 0, is_dynamic: bool = False
) -> Returned:
    """Describes the expectation value of an SDK's observable, whose qubits have these places."""
    try:
        terms = labelled_sum(observable)
    except ValueError as error:
        raise Unsupported(str(error)) from None
    if any(abs(imaginary) > 1e-12 for (_, imaginary), _ in terms):
        raise Unsupported("the observable is not Hermitian")
    pauli_sum = [
        (weight, "".join(letter for _, letter in factors), [places[qubit] for qubit, _ in factors])
        for (weight, _), factors in terms
    ]
    return Returned(
        "the expectation value",
        "expval",
        is_implied=False,
        shots=[shots] if shots else (),
        observable=pauli_sum,
        readouts=0 if is_dynamic else None,
        is_one_term=len(terms) == 1,
    )


def as_bytes(number: Any) -> bytes:
    return np.asarray(number, dtype=complex).tobytes()


def entry_of(begun: Begun, pick: Callable[[Any], Any]) -> Begun:
    """Returns one circuit's share of a call on several, whose result `pick` finds."""
    observation, convert = begun
    return observation, lambda whole: convert(pick(whole))


def readable(argument: Any) -> Any:
    """Returns the argument, if reading it leaves it whole for the call."""
    if hasattr(argument, "__next__"):
        raise Unsupported("an argument is an iterator, which can be read only once")
    return argument
