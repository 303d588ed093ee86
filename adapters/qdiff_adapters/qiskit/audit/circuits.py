"""This module lifts the circuit of a recorded call."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.lifter_interface import Lifted
from qdiff_adapters.qiskit.lift_parameters import lift_at
from qdiff_adapters.qiskit.native import JUMPS, operations_in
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


def unmeasured(circuit: Any) -> Any:
    """Returns a copy without the measurements and barriers that only others of them follow."""
    kept, busy = [], set[Any]()
    for each in reversed(circuit.data):
        wires = {*each.qubits, *each.clbits}
        if each.operation.name not in ("measure", "barrier") or wires & busy:
            kept.append(each)
            busy |= wires
    copy = circuit.copy_empty_like()
    for each in reversed(kept):
        copy.append(each)
    return copy


def require_whole_jumps(circuit: Any) -> None:
    """Qiskit asks that a `break` or `continue` span its loop, or passes may move gates past it."""
    for operation in operations_in(circuit):
        if operation.name in ("for_loop", "while_loop"):
            (body,) = operation.blocks
            if _has_a_narrow_jump(body, body.num_qubits):
                raise Unsupported("a break or a continue does not span its loop")


def _has_a_narrow_jump(block: Any, width: int) -> bool:
    operations = [each.operation for each in block.data]
    branching = (each for each in operations if each.name in ("if_else", "switch_case", "box"))
    return any(each.name in JUMPS and each.num_qubits < width for each in operations) or any(
        _has_a_narrow_jump(inner, width) for each in branching for inner in each.blocks
    )


def observed(given: Lifted, **fields: Any) -> Observation:
    return Observation(encode(given.circuit), trusted=sorted(set(given.trusted)), **fields)


def subject_of(circuit: Any, begin: Callable[[], Begun]) -> Subject:
    return Subject(circuit.num_qubits, len(circuit.data), begin)
