"""This module tells PennyLane's own calls from the program's."""

from __future__ import annotations

import sys
from types import FrameType

from qdiff_adapters.pennylane.audit import TRANSFORMED_FUNCTION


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
