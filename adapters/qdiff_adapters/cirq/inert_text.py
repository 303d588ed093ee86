"""This module tells which text cannot run code where Python evaluates it.

SymPy evaluates most strings that it is given, and Cirq pastes strings into a `repr` unescaped.
"""

from __future__ import annotations

import gc
import re
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

_DOTTED_NAME = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)+")
_NUMBERED_QUBIT = re.compile(r"(?<!\w)q\([-\d, ]*\)")  # as in the default key of a measurement
_DECIMAL_OR_INDEX = re.compile(r"\.(?=[0-9])|\[[0-9]+\]")
_WORDS_AND_OPERATORS = re.compile(r"[\w ,:()<>=+*/&|^~%-]*")
_CALL = re.compile(r"[\w)] *\(")


def is_inert(text: str) -> bool:
    """Returns whether the text calls nothing, sets no attribute and cannot end a quotation."""
    if _DOTTED_NAME.fullmatch(text):
        return True
    rest = _DECIMAL_OR_INDEX.sub("0", _NUMBERED_QUBIT.sub("q", text))
    return bool(_WORDS_AND_OPERATORS.fullmatch(rest)) and not _CALL.search(rest)


def objects_in(root: Any) -> Iterator[Any]:
    """Yields an object and all that it holds, at any depth, but no class, function or module."""
    seen, pending = {}, [root]
    while pending:
        each = pending.pop()
        if id(each) not in seen and not isinstance(each, (type, FunctionType, ModuleType)):
            seen[id(each)] = each
            yield each
            pending += gc.get_referents(each)
            if isinstance(each, dict):  # the collector passes over keys that are strings
                pending += each


def texts_in(root: Any) -> list[str]:
    """Returns each string that an object holds, but for the docstrings of constants such as X."""
    held = list(objects_in(root))
    docstrings = {id(each.__doc__) for each in held}
    return [each for each in held if isinstance(each, str) and id(each) not in docstrings]
