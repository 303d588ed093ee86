"""This module reads a QPY file, and lets nothing in it run as code.

Qiskit's loader has these ways from a file to code, by release:

- Up to 1.4.1, SymPy evaluates the text of a parameter or of a pulse as Python.
- From 1.4.2 Qiskit parses that text itself, but some releases hand the strings in it to SymPy's
  functions, which evaluate them.
- SymEngine, which holds the parameters of formats 10 to 12, unpickles a symbol that asks for it.
- Every release looks up an operation's class among a module's attributes, and calls what it finds.
  That can be the module's own `__setattr__`, which could redirect a later import.

Arrays are loaded without pickles, and annotations only by factories, of which none is given.
"""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Iterator
from types import CodeType, ModuleType
from typing import Any

from qiskit.circuit import library
from qiskit.synthesis import evolution

from qdiff_adapters.script import Script

_REFUSAL = (
    "it holds code, which Qiskit would run. If you trust the file, "
    "load it in a function of your own, and name that as FILE.py:NAME"
)
# All that SymPy writes for a `ParameterExpression`. Its parser also runs `from sympy import *`.
_ARITHMETIC = frozenset(
    {"sympy", "Symbol", "Integer", "Rational", "Float", "Add", "Mul", "Pow", "I", "E", "pi"}
    | {"Abs", "sign", "conjugate", "exp", "log", "sin", "cos", "tan", "asin", "acos", "atan"}
)


def read_qpy(script: Script, path: str) -> Any:
    with _guard().watch():
        return script.let("circuit", script.helper(_load_qpy)(path))


def _load_qpy(path: str) -> Any:
    from qiskit import qpy

    with open(path, "rb") as file:
        circuits = qpy.load(file)
    if len(circuits) != 1:
        raise ValueError(f"it holds {len(circuits)} circuits, and one is needed")
    return circuits[0]


class _Guard:
    """This audit hook sees each evaluation and each pickle, whichever library asks for it."""

    def __init__(self) -> None:
        self._is_watching = False
        self._has_refused = False

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._is_watching and (
            event == "pickle.find_class" or (event == "exec" and not _is_arithmetic(arguments[0]))
        ):
            self.refuse()

    def refuse(self) -> None:
        """Raises ValueError, unless a library is doing this as it is imported."""
        frame: Any = sys._getframe()
        while frame and frame.f_code is not read_qpy.__code__:
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                return
            frame = frame.f_back
        self._has_refused = True
        raise ValueError(_REFUSAL)

    @contextlib.contextmanager
    def watch(self) -> Iterator[None]:
        searched = library, evolution
        for module in searched:
            module.__class__ = _SealedModule
        self._is_watching, self._has_refused = True, False
        try:
            yield
        finally:
            self._is_watching = False
            for module in searched:
                ModuleType.__setattr__(module, "__class__", ModuleType)
            if self._has_refused:  # the loader may have caught the error, or reworded it
                raise ValueError(_REFUSAL)


class _SealedModule(ModuleType):
    """This is a module that only an import can change."""

    def __init__(self, *_: Any, **__: Any) -> None:
        _guard().refuse()

    def __setattr__(self, name: str, value: Any) -> None:
        _guard().refuse()
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        _guard().refuse()
        super().__delattr__(name)


@functools.cache
def _guard() -> _Guard:
    """Returns the only one, since a hook cannot be removed."""
    guard = _Guard()
    sys.addaudithook(guard.audit)
    return guard


def _is_arithmetic(code: CodeType) -> bool:
    """Says whether the code names only arithmetic, its attributes included.

    A string that SymPy evaluates in turn is checked in turn.
    """
    has_functions = any(isinstance(each, CodeType) for each in code.co_consts)
    return not has_functions and _ARITHMETIC.issuperset(code.co_names)
