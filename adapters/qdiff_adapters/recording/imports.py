"""This module waits for a program to import an SDK, and then wraps that SDK's functions.

Every Python that the program starts loads this module, so it imports next to nothing itself.
"""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

from qdiff_adapters.recording import STARTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from qdiff_adapters.recording.hooks import Hook

# By the start of a module's name, the adapter that lists its hooks. The first that fits counts.
_SDKS = {
    "qbraid": "converters",
    "pytket.extensions": "converters",
    "qiskit": "qiskit",
    "qiskit_aer": "qiskit",
    "cirq": "cirq",
    "pennylane": "pennylane",
    "pyquil": "pyquil",
    "pytket": "pytket",
}


def start(folder: str) -> None:
    """Records this process's calls into the folder from now on. A second start does nothing."""
    if not any(isinstance(each, _Finder) for each in sys.meta_path):
        with contextlib.suppress(OSError):  # a process may outlive the audit, and its folder
            os.close(os.open(os.path.join(folder, STARTED), os.O_WRONLY | os.O_CREAT, 0o600))
        finder = _Finder(folder)
        sys.meta_path.insert(0, finder)
        for name, module in list(sys.modules.items()):
            if module and finder.hooks_in(name):
                finder.wrap(module)


class _Finder:
    """This finder leaves the finding to the others, and wraps a module once it has run."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def hooks_in(self, module: str) -> list[Hook]:
        sdk = _sdk_of(module)
        return [each for each in _hooks_of(sdk) if each.module == module] if sdk else []

    def wrap(self, module: ModuleType) -> None:
        from qdiff_adapters.recording.wrappers import wrap

        sdk = _sdk_of(module.__name__)
        for hook in self.hooks_in(module.__name__):
            wrap(module, hook, sdk, self._folder)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not self.hooks_in(name):
            return None
        others = (each for each in sys.meta_path if each is not self and hasattr(each, "find_spec"))
        spec = next(filter(None, (each.find_spec(name, path, target) for each in others)), None)
        # A loader with a path is this module's alone.
        if spec and spec.loader and hasattr(spec.loader, "path"):
            from qdiff_adapters.recording.frames import hidden

            own, execute = vars(spec.loader), spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                own.pop("exec_module", None)
                execute(module)
                self.wrap(module)

            own["exec_module"] = hidden(exec_module)
        return spec


def _sdk_of(module: str) -> str:
    return next((sdk for start, sdk in _SDKS.items() if f"{module}.".startswith(f"{start}.")), "")


def _hooks_of(sdk: str) -> Sequence[Hook]:
    """Returns an SDK's hooks. Its adapter's `__init__` is not run, since that tunes the SDK."""
    package = f"qdiff_adapters.{sdk}"
    if package not in sys.modules:
        path = os.path.join(os.path.dirname(os.path.dirname(__file__)), sdk, "__init__.py")
        spec = importlib.util.spec_from_file_location(package, path)
        assert spec is not None
        sys.modules[package] = importlib.util.module_from_spec(spec)
    name = f"{package}.audit"
    hooks: Sequence[Hook] = (sys.modules.get(name) or importlib.import_module(name)).HOOKS
    return hooks
