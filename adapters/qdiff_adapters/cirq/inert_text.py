"""Tells which text cannot run code where Python evaluates it.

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


def texts_in(root: Any) -> Iterator[str]:
    """Yields each string that an object holds, at any depth, but for docstrings."""
    seen, pending = {}, [root]
    docstrings = set()  # Cirq gives its constants, such as X, their own
    while pending:
        each = pending.pop()
        if isinstance(each, str):
            if id(each) not in docstrings:
                yield each
        elif id(each) not in seen and not isinstance(each, (type, FunctionType, ModuleType)):
            seen[id(each)] = each
            docstrings.add(id(each.__doc__))
            pending += gc.get_referents(each)
            if isinstance(each, dict):  # the collector passes over keys that are strings
                pending += each
