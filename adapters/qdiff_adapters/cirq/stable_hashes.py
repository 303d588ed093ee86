"""This module makes the order of a set of Cirq's gates or operations the same in every process.

Cirq hashes a value together with its class, and a class hashes by its address, which no hash seed
fixes. The qubits of a `PauliSum`'s terms come from such a set, and a circuit's depth follows them.
"""

from __future__ import annotations

import importlib
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


def _without_addresses(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_without_addresses, value))
    if isinstance(value, type):
        return value.__name__
    return 0 if value is None else value  # None has a fixed hash only from Python 3.12


def _stable_hash(value: Any) -> int:
    return hash(_without_addresses(value))


class _Finder:
    """This gives Cirq's modules another `hash` before they run, as they fill tables on loading."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith("cirq.") else None
        if spec and spec.loader:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_with_stable_hash(module: ModuleType) -> None:
                vars(module)["hash"] = _stable_hash
                execute(module)

            loader.exec_module = execute_with_stable_hash
        return spec


def import_cirq() -> None:
    """Imports Cirq with hashes that rest on the names of classes."""
    sys.meta_path.insert(0, finder := _Finder())
    try:
        importlib.import_module("cirq")
    finally:
        sys.meta_path.remove(finder)
