"""The annotation `@qdiff KIND {payload, in JSON}` makes a gate a library operation."""

from __future__ import annotations

from typing import Any

import msgspec

from qdiff._text import unknown
from qdiff.ir.library import KINDS, LibraryOperation, misfit, operation_of
from qdiff.ir.library.operation import PRECISION
from qdiff.qasm.errors import QasmError, QasmLimitError
from qdiff_adapters.circuit import Definition

# Checking a body runs it: this bounds its gates times its amplitudes.
_MAX_WORK = 2**29
_LEAST_WORK_A_GATE = 2**12


def read_annotation(text: str) -> LibraryOperation:
    """Returns the library operation that `text`, which follows the keyword, describes."""
    kind, payload = [*text.split(maxsplit=1), "", ""][:2]
    if kind not in KINDS:
        raise QasmError(unknown("library operation", kind[:40], KINDS))
    try:
        return operation_of(kind, msgspec.json.decode(payload or "{}", type=dict[str, Any]))
    except msgspec.DecodeError as error:
        raise QasmError(f"the payload of {kind} is not valid: {str(error)[:200]}") from None


def check_size(operation: LibraryOperation, qubits: int, gates: int) -> None:
    kind, wanted = operation.kind, operation.num_qubits
    if qubits != wanted:
        raise QasmError(f"this {kind} is on {wanted} qubits, and its gate on {qubits}")
    if gates > (most := _MAX_WORK // max(_LEAST_WORK_A_GATE, 2**wanted)):
        raise QasmLimitError(f"the body of this {kind} is past the limit of {most:,} gates")


def annotated(definition: Definition, operation: LibraryOperation) -> Definition:
    """Returns the definition as a library operation, if its body fits."""
    kind = operation.kind
    check_size(operation, definition.num_qubits, definition.size)
    if not (distance := misfit(operation, definition)) <= PRECISION:
        raise QasmError(
            f"the gate's body is not this {kind}: it is off by {distance:.2g}, global phase"
            f" included, where {PRECISION:g} is allowed"
        )
    return Definition(definition.num_qubits, definition.body, operation)
