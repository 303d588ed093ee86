"""This module notes what a fair reader could take otherwise. docs/language.md lists the same."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

DOES_NOT_FIT = "a value does not fit its type"
SIGNED_OVERFLOW = "signed arithmetic overflows"
UNSIGNED_OVERFLOW = "unsigned arithmetic wraps around"
MIXED_SIGNS = "a negative number meets an unsigned one"
PROMOTION = "a result depends on whether narrow types are promoted"
WIDTH = "a result depends on whether integers have more than 32 bits"
LONG_SHIFT = "a shift is by the whole width or more"
PRECISION = "a value is rounded to a narrower type"
UNDEFINED_OPERATION = "an operator or cast is not defined for its types"
UNSET = "a variable is read before it is set"

# Operators and casts are plain functions of values, with no reader at hand to tell.
_noted: ContextVar[set[str]] = ContextVar("disputes")


@contextmanager
def collected() -> Iterator[set[str]]:
    found: set[str] = set()
    token = _noted.set(found)
    try:
        yield found
    finally:
        _noted.reset(token)


def note(dispute: str) -> None:
    _noted.get().add(dispute)
