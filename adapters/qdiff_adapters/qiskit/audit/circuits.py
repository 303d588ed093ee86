"""This module lifts the circuit of a recorded call."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.lifter_interface import Lifted
from qdiff_adapters.qiskit.lift_parameters import lift_at
from qdiff_adapters.qiskit.native import operations_in
from qdiff_adapters.qiskit.vendor_instructions import standardised
from qdiff_adapters.recorded_calls import Observation
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.recording.observations import values_for
from qdiff_adapters.script import Script


def lifted_copy(circuit: Any, values: Mapping[str, float] | None = None) -> Lifted:
    """Lifts a copy, since gates keep the definitions that are asked of them.

    Without values, its parameters get made-up ones.
    """
    if values is None:
        values = values_for(each.name for each in circuit.parameters)
    copy = circuit.copy()
    copy._layout = None  # which only the call that made it knows how to read
    if any(str(type(each).__module__).startswith("qiskit_") for each in operations_in(copy)):
        copy = standardised(Script(), copy)
    return lift_at(copy, values)


def observed(given: Lifted, **fields: Any) -> Observation:
    return Observation(encode(given.circuit), trusted=sorted(set(given.trusted)), **fields)


def subject_of(circuit: Any, begin: Callable[[], Begun]) -> Subject:
    return Subject(circuit.num_qubits, len(circuit.data), begin)
