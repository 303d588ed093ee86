"""This module hides what differs between pyQuil 4 and 5, and the `quil` packages under them."""

from __future__ import annotations

import importlib
from typing import Any

from pyquil.quilbase import DefCircuit

# What the parser and the writer raise.
QUIL_ERRORS: tuple[type[Exception], ...] = (
    ValueError,
    getattr(importlib.import_module("quil"), "QuilError", ValueError),
)


def variant(value: Any) -> tuple[str, Any]:
    """Returns the kind of an expression or a gate's definition, such as "Infix", and its data."""
    if not hasattr(value, "inner"):  # from pyQuil 5 on, each kind is a class
        return type(value).__qualname__.rpartition(".")[2], getattr(value, "_0", None)
    if hasattr(value, "is_pi") and value.is_pi():
        return "Pi", None
    content = value.inner()
    if isinstance(content, list):
        return "Matrix" if value.is_matrix() else "Permutation", content
    return _KINDS[type(content).__name__], content


_KINDS = {
    "complex": "Number",
    "str": "Variable",
    "MemoryReference": "Address",
    "InfixExpression": "Infix",
    "PrefixExpression": "Prefix",
    "FunctionCallExpression": "FunctionCall",
    "PauliSum": "PauliSum",
}


def circuits_of(program: Any) -> dict[str, Any]:
    """Returns each DEFCIRCUIT by its name. pyQuil 5 does not list them among the instructions."""
    if "DEFCIRCUIT" not in str(program):  # far quicker than converting every instruction
        return {}
    return {each.name: each for each in program.get_all_instructions() if type(each) is DefCircuit}
