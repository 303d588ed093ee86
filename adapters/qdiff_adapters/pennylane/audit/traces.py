"""This module notes what Autograd traces during a call of `qml.grad` or `qml.jacobian`."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import autograd.core  # type: ignore[import-untyped]
from autograd.tracer import trace_stack  # type: ignore[import-untyped]

from qdiff_adapters.pennylane.audit.runs import Run
from qdiff_adapters.recording.taps import tap


class Traced(NamedTuple):
    """This is one pass through the differentiated function. A Jacobian makes one an argument."""

    level: int  # Autograd's number for it, which its boxes bear
    start: Any  # the node of the argument
    argument: Any
    end: Any  # the node of the function's value. None: that does not depend on the argument
    value: Any
    runs: Sequence[tuple[Run, Any]]  # of its QNodes, each with its result
    inner: Sequence[tuple[Traced, Any]]  # of the derivatives that it takes, each with its result
    is_whole: bool  # False: a QNode ran under a derivative that was not observed


class Differentiation:
    """This collects the passes of one call, from when it is made until it is closed."""

    def __init__(self) -> None:
        self._level: int = trace_stack.top + 1
        self._passes: list[Traced] = []
        self._runs: list[tuple[Run, Any]] = []
        self._inner: list[tuple[Traced, Any]] = []
        self._is_whole = True
        self._outer, _thread.open = _thread.open, self

    def close(self, result: Any) -> list[tuple[Traced, Any]]:
        """Returns each pass with its part of the result, or none if they do not pair up."""
        _thread.open = self._outer
        parts = result if self._passes[1:] else [result]
        if result is None or type(parts) not in (list, tuple) or len(parts) != len(self._passes):
            return []
        pairs = list(zip(self._passes, parts))
        if self._outer:
            self._outer._inner += pairs
            self._outer._is_whole &= self._level == self._outer._level + 1
        return pairs

    def note_run(self, run: Run, result: Any) -> None:
        self._runs.append((run, result))
        self._is_whole &= trace_stack.top == self._level

    def note_pass(self, start: Any, argument: Any, end: Any, value: Any) -> None:
        if trace_stack.top + 1 == self._level:
            inside = self._runs, self._inner, self._is_whole
            self._passes.append(Traced(self._level, start, argument, end, value, *inside))
            self._runs, self._inner = [], []


class _Thread(threading.local):
    open: Differentiation | None = None


_thread = _Thread()


def note_run(run: Run, result: Any) -> bool:
    """Tells the derivative that is being observed of a run, and says whether there is one."""
    if _thread.open and result is not None:
        _thread.open.note_run(run, result)
    return bool(_thread.open)


def _note_pass(ended: Any, start: Any, _function: Any, argument: Any) -> None:
    if _thread.open:
        _thread.open.note_pass(start, argument, ended[1], ended[0])


tap(autograd.core, "trace", _note_pass)
