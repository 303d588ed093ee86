"""This module shows the observers what happens inside a call, where nothing is recorded."""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from qdiff_adapters.pennylane.audit import TRANSFORMED_FUNCTION
from qdiff_adapters.recording.frames import hidden


def tap(holder: Any, name: str, listener: Callable[..., None]) -> None:
    """From now on, the listener gets each result of the function, and its positional arguments."""
    function = getattr(holder, name)

    @functools.wraps(function)
    @hidden
    def tapped(*positional: Any, **named: Any) -> Any:
        try:
            result = function(*positional, **named)
        except BaseException as error:
            # A bare `raise` does not put this frame back.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
        with contextlib.suppress(Exception):  # the observer then counts the call as not seen
            listener(result, *positional)
        return result

    setattr(holder, name, tapped)


def is_pennylanes_own_call() -> bool:
    """Says whether the observed function was called by PennyLane, for its own work."""
    frame: FrameType | None = sys._getframe(1)
    while frame and _module_of(frame).startswith("qdiff_adapters."):
        frame = frame.f_back
    if not frame or frame.f_code.co_name == TRANSFORMED_FUNCTION:
        return False
    module = _module_of(frame)
    return module.startswith("pennylane") and ".tests." not in module


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
