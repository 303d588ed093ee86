"""This module shows the recorder what happens inside a call, where nothing is recorded."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable
from typing import Any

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
