"""This module gives PennyLane itself, and what differs between its releases."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
from typing import Any

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.script import Script

pennylane: Any = importlib.import_module("pennylane")
RELEASE = tuple(int(number) for number in pennylane.__version__.split(".")[:2])

# The class was renamed, and moved, in 0.44.
MidMeasure = getattr(pennylane.ops, "MidMeasure", None) or pennylane.measurements.MidMeasureMP
Conditional = pennylane.ops.Conditional


def settings_of(op: Any) -> dict[str, Any]:
    """Returns what an operator was made with. From 0.46, `hyperparameters` may lack its wires."""
    # Before 0.44, a measurement has neither.
    return {**getattr(op, "arguments", {}), **getattr(op, "hyperparameters", {})}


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
