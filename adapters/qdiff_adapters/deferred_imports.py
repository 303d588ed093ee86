"""An SDK's imports of libraries that few of its calls use are put off until their first use.

Plotting and statistics take over a third of the time that some SDKs need to load. Findings'
scripts run without this.
"""

from __future__ import annotations

import builtins
import contextlib
from collections.abc import Callable, Collection, Iterator
from typing import Any


class _StandIn:
    """This stands for a module, a function or a class, and imports it when it is used."""

    def __init__(self, path: str, load: Callable[[], Any], deferred: Collection[str]) -> None:
        self.__path, self.__load, self.__deferred = path, load, deferred

    def __getattr__(self, name: str) -> Any:
        path = f"{self.__path}.{name}"
        if path in self.__deferred:
            return _StandIn(path, lambda: getattr(self.__load(), name), self.__deferred)
        return getattr(self.__load(), name)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self.__load())

    @property
    def __call__(self) -> Any:  # as a property, it leaves no frame of ours in a traceback
        return self.__load()


@contextlib.contextmanager
def deferring(package: str, deferred: Collection[str]) -> Iterator[None]:
    """Gives the package's own modules a stand-in where they import one of these dotted names.

    Name only modules, and what the package merely calls or tests instances against.
    """
    at_once = builtins.__import__

    def on_first_use(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if level == 0 and globals and globals.get("__name__", "").partition(".")[0] == package:
            wanted = [f"{name}.{each}" for each in fromlist] if fromlist else [name]
            if all(each in deferred for each in wanted):
                path = name if fromlist else name.partition(".")[0]
                return _StandIn(path, lambda: at_once(name, fromlist=fromlist), deferred)
        return at_once(name, globals, locals, fromlist, level)

    builtins.__import__ = on_first_use
    try:
        yield
    finally:
        builtins.__import__ = at_once
