"""This module finds the user's code, a circuit's function or a pass, and keeps its errors apart."""

from __future__ import annotations

import base64
import contextlib
import importlib
import os
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from qdiff_adapters.own_calls import is_in_own_call, run_until_error
from qdiff_adapters.protocol import Surroundings
from qdiff_adapters.script import Script
from qdiff_adapters.tracebacks import explained


class Mistake(Exception):
    """The user's input failed. The message's first line says how, and any others where."""


class MistakeInOwnCall(Mistake):
    """A file failed as it called the very function that is wanted from it."""


@contextlib.contextmanager
def users_fault(is_building: bool = False) -> Iterator[None]:
    """Turns an error into a `Mistake` that says whose code raised it."""
    try:
        yield
    except (Mistake, MemoryError):
        raise
    except BaseException as error:
        raise Mistake(explained(error, is_building)) from None


def building() -> contextlib.AbstractContextManager[None]:
    """Guards an adapter's calls on a user's circuit, of which an SDK may build parts only now."""
    return users_fault(is_building=True)


def _holds(folder: str, module: str) -> bool:
    """Says whether Python would take this top-level module from the folder, were that first."""
    spec = PathFinder.find_spec(module, [folder])
    # A mere subfolder of that name gives way to an installed package.
    return bool(spec and (spec.origin or not PathFinder.find_spec(module)))


class UserCode:
    """This loads the user's functions and objects, afresh for each run."""

    def __init__(self) -> None:
        self._surroundings = Surroundings("", "")
        self._own_path = list(sys.path)
        self._own_modules = set(sys.modules)
        self._folders: set[str] = set()

    def enter(self, surroundings: Surroundings) -> bool:
        """Says whether this is another run, so that all that was loaded for the last is stale."""
        is_fresh = surroundings.run != self._surroundings.run
        self._surroundings = surroundings
        if is_fresh:
            self._forget_modules()
            sys.argv[1:] = []
            with users_fault():
                os.chdir(surroundings.folder)
        sys.path[:] = self._own_path
        return is_fresh

    def _forget_modules(self) -> None:
        """Unloads the user's modules, which may be edited, or have namesakes in another folder."""
        installed = tuple(each for each in self._own_path if each.endswith("-packages"))
        for name in sys.modules.keys() - self._own_modules:
            file = getattr(sys.modules[name], "__dict__", {}).get("__file__") or ""
            is_source = file.endswith(".py") and not file.startswith((*installed, sys.base_prefix))
            if is_source and file.startswith(tuple(self._folders)):
                del sys.modules[name]
        # A package without an __init__.py has no file, and breaks once its parent is gone.
        for name in sorted(sys.modules.keys() - self._own_modules):
            parent, held = name.rpartition(".")[0], getattr(sys.modules[name], "__dict__", {})
            if parent and parent not in sys.modules and "__path__" in held:
                del sys.modules[name]
        self._folders.clear()
        importlib.invalidate_caches()

    def _look_in(self, script: Script, *folders: str) -> None:
        for folder in reversed(folders):
            self._folders.add(os.path.join(folder, ""))
            script.do(script.module("sys").path.insert(0, folder))

    def in_file(self, script: Script, path: str, name: str, may_stop_early: bool) -> Any:
        """Returns a name from a file, which runs afresh like a script, but not as `__main__`."""
        root, packages = Path(path).parent, list[str]()
        while (root / "__init__.py").exists() and root != root.parent:
            root, packages = root.parent, [root.name, *packages]
        # The current folder may be a stranger's, unless the file lies in it.
        folder = self._surroundings.folder
        around = [folder] if Path(path).is_relative_to(folder) else []
        self._look_in(script, *dict.fromkeys([str(root), *around]))
        # Relative imports go by the name.
        naming = {"run_name": ".".join([*packages, Path(path).stem])} if packages else {}
        with users_fault():
            run = (
                script.helper(run_until_error)
                if may_stop_early
                else script.module("runpy").run_path
            )
            try:
                names = script.let("names", run(path, **naming))
            except Exception as error:
                if is_in_own_call(error, path, name):
                    raise MistakeInOwnCall(explained(error, is_building=False)) from None
                raise
        if name not in script.peek(names):
            raise Mistake(f"it defines no {name}")
        return names[name]

    def in_module(self, script: Script, dotted: str) -> Any:
        if dotted in self._surroundings.objects:
            return self.unpickled(script, self._surroundings.objects[dotted])
        module, _, name = dotted.rpartition(".")
        if not module:
            raise Mistake(f"expected MODULE.NAME, not {dotted!r}")
        folder = self._surroundings.folder
        around = [folder] if _holds(folder, module.partition(".")[0]) else []
        self._look_in(script, *around, *self._surroundings.paths)
        with users_fault():
            return getattr(script.module("importlib").import_module(module), name)

    def unpickled(self, script: Script, data: bytes) -> Any:
        """Returns an object of the program that called qdiff."""
        self._look_in(script, *self._surroundings.paths)
        text = base64.b64encode(data).decode()
        with users_fault():
            return script.module("pickle").loads(script.module("base64").b64decode(text))
