"""Imports PennyLane without the optional packages that take most of its start-up time."""

from __future__ import annotations

import importlib
import inspect
import sys
from typing import Any

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.script import Script


def _load() -> Any:
    # Importing a name that maps to None fails, so PennyLane takes these to be absent.
    hidden = [name for name in ("jax", "cirq", "matplotlib") if name not in sys.modules]
    modules: dict[str, Any] = sys.modules
    modules.update(dict.fromkeys(hidden))
    try:
        return importlib.import_module("pennylane")
    finally:
        for name in hidden:
            del modules[name]


pennylane = _load()

# The class was renamed, and moved, in 0.44.
MidMeasure = getattr(pennylane.ops, "MidMeasure", None) or pennylane.measurements.MidMeasureMP
Conditional = pennylane.ops.Conditional


def qml_of(script: Script) -> Any:
    return script.module("pennylane", "qml")


def find(script: Script, path: str) -> Any:
    """What stands at a dotted path under `qml`, which an older release may lack."""
    found = qml_of(script)
    for name in path.split("."):
        if not hasattr(script.peek(found), name):
            raise Unsupported(f"this release has no qml.{path}")
        found = getattr(found, name)
    return found


def takes(function: Any, parameter: str) -> bool:
    return parameter in inspect.signature(function).parameters
