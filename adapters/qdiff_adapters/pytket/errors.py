"""This module tells pytket's deliberate refusals from its crashes, and those from our own."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator

# The stage, the error's class, and a part of its message.
_REFUSALS = [
    ("import", "QASMParseError", ""),
    ("import", "QASMUnsupportedError", ""),
    ("import", "UnexpectedToken", ""),
    ("import", "UnexpectedCharacters", ""),
    ("export", "QASMUnsupportedError", ""),
    ("export", "NotImplementedError", "OPENQASM registers must use a single index"),
    ("compile", "RuntimeError", "Predicate requirements are not satisfied"),
    ("compile", "RuntimeError", "Invalid gate in input of AAS routing"),
    ("compile", "RuntimeError", "Please rebase with the compiler pass RebaseUFR"),
]
# Some passes take gates alone, and say so of a box, though no predicate of theirs does.
_OF_A_BOX = re.compile(
    "(Bad operation type|Can only build replacement circuits for basic gates"
    r"|Cannot obtain matrix from op): (\w+Box|CustomGate)"
)
# What C++ exceptions become in Python.
_TRANSLATED = (RuntimeError, ValueError, IndexError)
_AS_PYTKETS: dict[type, type] = {
    kind: type(kind.__name__, (kind,), {"__module__": "pytket"}) for kind in _TRANSLATED
}


def is_refusal(error: BaseException, stage: str) -> bool:
    if stage == "compile" and _OF_A_BOX.fullmatch(str(error)):
        return True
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
