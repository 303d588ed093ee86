"""This module tells which arguments name a circuit in an SDK's own form, and of which SDK."""

from __future__ import annotations

import inspect
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from qdiff import qasm
from qdiff._errors import InvalidFile, UsageError
from qdiff._text import printable
from qdiff.qasm.source import Language, Source, decode, load
from qdiff.workers.sdks import built_in_manifests
from qdiff_adapters.protocol import Original


class CodeError(qasm.QasmError):
    """The user's code failed. Its traceback stands where an excerpt would."""

    def __init__(self, text: str, file: str | None) -> None:
        message, _, self._traceback = text.partition("\n")
        super().__init__(message, file)

    def excerpt(self) -> str:
        return printable(self._traceback.rstrip())


def split_argument(argument: str) -> tuple[str, str]:
    """Returns the file, and the name if it is written FILE.py:NAME or FILE.json:NAME."""
    named = re.fullmatch(r"(.+\.(?:py|json)):([^:/]*)", argument, re.IGNORECASE | re.DOTALL)
    return (named[1], named[2]) if named and not os.path.lexists(argument) else (argument, "")


def original_at(argument: str) -> Original | None:
    """Returns the SDK's circuit that the argument names, or None if it names OpenQASM."""
    file, name = split_argument(argument)
    suffix = Path(file).suffix.lower()
    if suffix == ".py":
        return Original(os.path.abspath(file), name)
    return Original(os.path.abspath(file)) if suffix in _sdks_by_suffix() else None


def _sdks_by_suffix() -> dict[str, str]:
    pairs = ((each, each.text_suffixes + each.binary_suffixes) for each in built_in_manifests())
    return {suffix: each.name for each, suffixes in pairs for suffix in suffixes}


def with_text(original: Original, name: str) -> Original:
    """Adds its text, with includes inlined, to an SDK's own text file. Raises QasmError."""
    path = Path(original.path)
    suffix = path.suffix.lower()
    manifest = next((each for each in built_in_manifests() if suffix in each.text_suffixes), None)
    if manifest is None:
        return original
    text = re.sub(r"\r\n?", "\n", decode(load(path), name))
    if manifest.include_pattern:
        language = Language(suffix, re.compile(manifest.include_pattern, re.MULTILINE | re.DOTALL))
        source = Source(text, short_path(path), local_includes=True, language=language)
        text = source.marked(manifest.line_mark)
    return original._replace(text=text)


def short_path(path: Path) -> str:
    """Returns the path from the working folder, if it lies inside that."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def refuse_assertions_in(argument: str) -> None:
    """Raises InvalidFile if Python or Quil has a comment that is meant as an assertion."""
    file = split_argument(argument)[0]
    if Path(file).suffix.lower() not in (".py", ".quil"):
        return
    lines = Path(file).read_text(errors="replace").split("\n")
    for number, line in enumerate(lines, 1):
        if found := re.match(r"""([^"'#]*)#\s*qdiff\s*:?\s*assert\b""", line, re.IGNORECASE):
            why = "only OpenQASM holds assertions: state this one with qdiff.assert_holds"
            raise InvalidFile(why, file, number, found.end(1) + 1)


def original_of(given: object) -> Original:
    """Returns the pickled original of a circuit, or of a function that returns one."""
    if not (callable(given) or sdk_of(_packages_of(given))):
        raise UsageError(
            f"expected OpenQASM text, a path or an SDK's circuit, not {type(given).__name__}"
        )
    return Original(pickled=pickled(given))


def pickled(given: object) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(given))
    except Exception as error:  # whatever the object's own hooks raise
        why = f"this {type(given).__name__} cannot be sent to a worker ({error})"
        raise UsageError(f"{why}; name it by its file or its module") from None


def import_paths() -> tuple[str, ...]:
    """Returns the paths that this program has added to Python's own, as pytest adds its tests'."""
    own = (sys.prefix, sys.base_prefix)
    return tuple(path for path in map(os.path.abspath, sys.path) if not path.startswith(own))


def _packages_of(given: object) -> list[str]:
    kinds = (given if isinstance(given, type) else type(given)).__mro__
    own = given.__name__ if inspect.ismodule(given) else None
    own = given.__module__ if inspect.isfunction(given) else own
    return [str(name).partition(".")[0] for name in [own, *(each.__module__ for each in kinds)]]


def sdk_of(packages: Iterable[str]) -> str | None:
    """Returns the SDK of the first of these packages that belongs to one."""
    sdks = {each.modules[0]: each.name for each in built_in_manifests()}
    return next((sdks[package] for package in packages if package in sdks), None)


def sdk_of_object(given: object) -> str | None:
    """Returns an object's SDK, by its class, or a function's annotations, names or module."""
    if sdk := sdk_of(_packages_of(given)):
        return sdk
    inner = inspect.unwrap(given) if callable(given) else given
    function = (
        inner if inspect.isroutine(inner) else inspect.getattr_static(inner, "__call__", None)
    )
    names, code = getattr(function, "__globals__", {}), getattr(function, "__code__", None)
    words = code.co_names if code else ()
    annotations = getattr(function, "__annotations__", {}).values()
    hints = [names.get(e.partition(".")[0]) if isinstance(e, str) else e for e in annotations]
    decorator = getattr(given, "__globals__", {}).get("__name__", "").partition(".")[0]
    used = [package for each in [*hints, *map(names.get, words)] for package in _packages_of(each)]
    around = {sdk_of(_packages_of(each)) for each in names.values()} - {None}
    return sdk_of([decorator, *used, *words]) or (around.pop() if len(around) == 1 else None)


def likely_sdk(original: Original, name: str) -> str | None:
    """Returns a file's SDK, by its suffix or the first SDK that its code names.

    Raises QasmError.
    """
    path = Path(original.path)
    try:
        with path.open("rb") as file:
            start = file.read(1 << 16)
    except OSError as error:
        raise qasm.QasmError(f"cannot read the file: {str(error.strerror).lower()}", name) from None
    if path.suffix.lower() != ".py":
        return _sdks_by_suffix()[path.suffix.lower()]
    if not original.name:
        why = f"name the function that returns the circuit, as in {path.name}:NAME"
        raise qasm.QasmError(why, name)
    return sdk_of(map(bytes.decode, re.findall(rb"(?:import|from)\s+(\w+)", start)))
