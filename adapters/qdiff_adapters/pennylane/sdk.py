"""This module imports PennyLane without the optional packages that slow its start-up most."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import sys
import traceback
from importlib.machinery import PathFinder
from typing import Any

from qdiff_adapters.deferred_imports import deferring
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.script import Script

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
RELEASE = tuple(int(number) for number in pennylane.__version__.split(".")[:2])

# The class was renamed, and moved, in 0.44.
MidMeasure = getattr(pennylane.ops, "MidMeasure", None) or pennylane.measurements.MidMeasureMP
Conditional = pennylane.ops.Conditional


def is_installed(module: str) -> bool:
    return importlib.util.find_spec(module) is not None


def qml_of(script: Script) -> Any:
    return script.module("pennylane", "qml")


def find(script: Script, path: str) -> Any:
    """Returns what stands at a dotted path under `qml`, which an older release may lack."""
    found = qml_of(script)
    for name in path.split("."):
        if not hasattr(script.peek(found), name):
            raise Unsupported(f"this release has no qml.{path}")
        found = getattr(found, name)
    return found


def takes(function: Any, parameter: str) -> bool:
    """Says whether it has a parameter of this name, other than one that gathers any keywords."""
    found = inspect.signature(function).parameters.get(parameter)
    return found is not None and found.kind is not found.VAR_KEYWORD
