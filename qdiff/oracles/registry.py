"""The registry finds every oracle, so that a new file in this package needs no other change."""

from __future__ import annotations

import importlib
import inspect
import pkgutil
from functools import cache

from qdiff import oracles
from qdiff.checks import Guard, Law, Oracle


@cache
def every_oracle() -> list[type[Oracle]]:
    """Returns the classes of oracle that the modules of this package define."""
    names = [f"{oracles.__name__}.{each.name}" for each in pkgutil.iter_modules(oracles.__path__)]
    return [
        kind
        for name in names
        for _, kind in inspect.getmembers(importlib.import_module(name), inspect.isclass)
        if issubclass(kind, Oracle) and kind.__module__ == name
    ]


@cache
def guards() -> list[Guard]:
    """Returns the oracles that see every answer, in the order in which they do."""
    found = [kind() for kind in every_oracle() if issubclass(kind, Guard)]
    return sorted(found, key=lambda guard: guard.order)


@cache
def laws() -> list[Law]:
    """Returns the oracles that `--deep` adds, in the order in which they are asked."""
    found = [kind() for kind in every_oracle() if issubclass(kind, Law)]
    return sorted(found, key=lambda law: law.order)


def fault_named_by(oracle: str) -> str | None:
    """Returns the words for a failure of the oracle with this name, if it has its own."""
    return next((kind.fault for kind in every_oracle() if kind.name == oracle), None)
