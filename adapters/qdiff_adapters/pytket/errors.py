"""This module tells pytket's deliberate refusals from its crashes, and those from our own."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from qdiff_adapters.interface import Unsupported

# The stage, the error's class, and a part of its message.
_REFUSALS = [
    ("import", "QASMParseError", ""),
    ("import", "QASMUnsupportedError", ""),
    ("import", "UnexpectedToken", ""),
    ("import", "UnexpectedCharacters", ""),
    ("import", "RuntimeError", "Cannot dagger or transpose op: PhasePolyBox"),
    ("import", "RuntimeError", "Bad operation type: PhasePolyBox"),
    ("export", "QASMUnsupportedError", ""),
    ("export", "NotImplementedError", "OPENQASM registers must use a single index"),
    ("compile", "RuntimeError", "Predicate requirements are not satisfied"),
    ("compile", "RuntimeError", "Invalid gate in input of AAS routing"),
    ("compile", "RuntimeError", "Please rebase with the compiler pass RebaseUFR"),
]
# With these words, a pass says that it takes no box, though no predicate of its own does.
_OF_A_BOX = (
    "Bad operation type",
    "Can only build replacement circuits for basic gates",
    "Cannot obtain matrix from op",
    "Cannot add gate to PauliGraph",
    "Can only make a PauliGraph from a circuit of basic gates",
    "No RoutingMethod suitable to map given subcircuit",
)
# What C++ exceptions become in Python.
_TRANSLATED = (RuntimeError, ValueError, IndexError)
_AS_PYTKETS: dict[type, type] = {
    kind: type(kind.__name__, (kind,), {"__module__": "pytket"}) for kind in _TRANSLATED
}


def is_refusal(error: BaseException, stage: str) -> bool:
    return any(
        (stage, type(error).__name__) == (at, kind) and words in str(error)
        for at, kind, words in _REFUSALS
    )


@contextlib.contextmanager
def in_compiled_code(*kinds: type[Exception]) -> Iterator[None]:
    """Marks errors of these kinds, or of all that C++ raises, as pytket's.

    Its compiled code leaves no frame and raises Python's own types, which would pass for ours.
    """
    try:
        yield
    except _TRANSLATED as error:
        if type(error) not in (kinds or _TRANSLATED):
            raise
        raise _AS_PYTKETS[type(error)](*error.args).with_traceback(error.__traceback__) from None


@contextlib.contextmanager
def boxes_may_be_refused(circuit: Any) -> Iterator[None]:
    """Raises Unsupported if a pass refuses a box. Without one, the same words are a crash."""
    try:
        yield
    except RuntimeError as error:
        if str(error).startswith(_OF_A_BOX) and has_box(circuit):
            raise Unsupported(f"the pass needs DecomposeBoxes first: {error}") from None
        raise


def has_box(circuit: Any) -> bool:
    return any(_is_box(each.op) for each in circuit)


def _is_box(op: Any) -> bool:
    return _is_box(op.op) if op.type.name == "Conditional" else hasattr(op, "get_circuit")
