"""This module imports PennyLane without the optional packages that slow its start-up most.

It is for workers. A program under audit imports PennyLane in its own way.
"""

from __future__ import annotations

import importlib
import sys
import traceback
from importlib.machinery import PathFinder
from typing import Any

from qdiff_adapters.deferred_imports import deferring

_SELDOM_USED = ("scipy.stats.multinomial", "requests.get", "requests.head", "requests.post")


def _is_wanted_by_pennylane() -> bool:
    """Says whether PennyLane is being imported, or is itself the importer. A user's code is not."""
    frames = traceback.walk_stack(sys._getframe(2))
    modules = (str(frame.f_globals.get("__name__")) for frame, _ in frames)
    importer = next((each for each in modules if not each.startswith("importlib")), "")
    return "pennylane" not in globals() or importer.startswith("pennylane")


class _Finder(PathFinder):
    """This hides optional packages, which PennyLane imports at start-up or its first shots."""

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> Any:
        if fullname in ("jax", "cirq", "matplotlib") and _is_wanted_by_pennylane():
            return None
        return super().find_spec(fullname, path, target)


sys.meta_path[:] = [_Finder if finder is PathFinder else finder for finder in sys.meta_path]
with deferring("pennylane", _SELDOM_USED):
    pennylane: Any = importlib.import_module("pennylane")
