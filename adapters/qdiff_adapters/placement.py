"""This module gives a native after its steps as the host reads circuits, and measures its size."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from qdiff_adapters.circuit import Circuit
from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.lifter_interface import Lifter, NoMeaning
from qdiff_adapters.protocol import Placed


class Places(NamedTuple):
    """These say where a native has the qubits and bits of its source circuit. None is unknown."""

    starts: Sequence[Any] | None  # as `Lifter.qubits` names them
    ends: Sequence[Any] | None
    bits: Mapping[int, int] | None = None  # among the lifted circuit's


def placed(lifter: Lifter | None, native: Any) -> Placed:
    if not (lifter and lifter.places):
        raise Unsupported("this adapter cannot lift a compiler's output")
    circuit = lifter.circuit_of(native)
    try:
        lifted = lifter.lift(circuit)
    except NoMeaning as error:
        raise Unsupported(f"the output cannot be lifted: {error}") from None
    labels = lifter.qubits(circuit) or range(lifted.circuit.num_qubits)
    return placed_at(lifted.circuit, labels, lifter.places(native, lifted.circuit))


def placed_at(circuit: Circuit, labels: Sequence[Any], places: Places) -> Placed:
    """Returns a lifted circuit, whose qubits have these labels, with its source's places in it."""
    starts, ends, bits = places
    numbers = {label: number for number, label in enumerate(labels)}

    def numbered(qubits: Sequence[Any] | None) -> list[int] | None:
        """Numbers the qubits. One that has lost all its gates gets the next number."""
        return None if qubits is None else [numbers.setdefault(q, len(numbers)) for q in qubits]

    payload = encode(circuit)
    return Placed(
        payload, numbered(starts), numbered(ends), None if bits is None else [*bits.items()]
    )
