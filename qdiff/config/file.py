"""`qdiff.toml`, or `[tool.qdiff]` in pyproject.toml. docs/configuration.md gives the keys."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from qdiff._errors import UsageError
from qdiff._files import read_toml, unknown
from qdiff.config.options import DeviceOptions, Options, problem_with

_DEFAULTS = (
    *("backends", "deep", "mode", "shots", "seed", "timeout", "jobs", "test", "detect"),
    *("max-qubits", "reference", "known", "known-files"),
)
ERROR_RATES = ("one-qubit-error", "two-qubit-error", "readout-error")
_SECTIONS = ("defaults", "backends", "issue")


def configured(
    path: Path | None = None, defaults: Mapping[str, Any] | None = None, **given: Any
) -> Options:
    """Those given (not None or empty), over the configuration's, over the command's defaults."""
    path, table = _find(path)
    settings = _settings(path, table) if path else {}
    chosen = {name: value for name, value in given.items() if _is_given(value)}
    if "shots" in chosen and "detect" in chosen:
        raise UsageError("--detect chooses the number of shots, so it cannot go with --shots")
    if "shots" in chosen:
        settings.pop("detect", None)
    chosen["known_files"] = (*chosen.get("known_files", ()), *settings.get("known_files", ()))
    return Options(**{**(defaults or {}), **settings, **chosen})


def _is_given(value: object) -> bool:
    return bool(value) if isinstance(value, tuple) else value is not None


def _find(named: Path | None) -> tuple[Path | None, Any]:
    """The nearest, looking upwards as far as the root of the repository."""
    if named:
        return named, _table_in(named) or {}
    for folder in (Path.cwd(), *Path.cwd().parents):
        for path in (folder / "qdiff.toml", folder / "pyproject.toml"):
            is_ours = path.is_file() and (
                path.name == "qdiff.toml" or b"qdiff" in path.read_bytes()
            )
            if is_ours and (table := _table_in(path)) is not None:
                return path, table
        if (folder / ".git").exists():
            break
    return None, {}


def _table_in(path: Path) -> Any:
    document = read_toml(path, UsageError)
    if path.name != "pyproject.toml":
        return document
    tools = document.get("tool")
    return tools.get("qdiff") if isinstance(tools, dict) else None


def _settings(path: Path, table: Any) -> dict[str, Any]:
    def refuse(problem: str) -> UsageError:
        return UsageError(f"{path}: {problem}")

    if not isinstance(table, dict):
        raise refuse("tool.qdiff must be a table")
    for key, value in table.items():
        if key in _DEFAULTS and not (key == "backends" and isinstance(value, dict)):
            raise refuse(f"{key} belongs in the table [defaults]")
        if key not in _SECTIONS:
            raise refuse(unknown("key", key, [*_SECTIONS, *_DEFAULTS]))
        if key != "issue" and not isinstance(value, dict):
            raise refuse(f"{key} must be a table")
    settings: dict[str, Any] = {}
    for key, value in table.get("defaults", {}).items():
        if key not in _DEFAULTS:
            raise refuse(unknown("key", key, _DEFAULTS))
        name = key.replace("-", "_")
        if name in ("backends", "known_files"):
            if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
                raise refuse(f"{key} must be a list of strings")
            is_spec = name == "backends"
            value = tuple(
                _anchored(v, path) if is_spec else path.parent / Path(v).expanduser() for v in value
            )
        elif problem := problem_with(name, value):
            raise refuse(problem)
        settings[name] = value
    if {"shots", "detect"} <= settings.keys():
        raise refuse("detect chooses the number of shots, so it cannot go with shots")
    named, devices = settings.setdefault("named_backends", {}), settings.setdefault("devices", {})
    for name, entry in table.get("backends", {}).items():
        if not re.fullmatch(r"\w[\w.-]*", name, re.ASCII) or not isinstance(entry, str | dict):
            raise refuse(f'a named backend is written as name = "spec", unlike {name!r}')
        if isinstance(entry, str):
            named[name] = _anchored(entry, path)
        elif problem := next(_problems_of_device(entry), None):
            raise refuse(f"backends.{name}: {problem}")
        elif name in settings.get("backends", ()):
            raise refuse(f"{name} is a device, which runs only when -b names it: not by default")
        else:
            fields = {key.replace("-", "_"): value for key, value in entry.items()}
            devices[name] = DeviceOptions(**fields, folder=str(path.parent.absolute()))
    if "issue" in table:
        settings["known_tables"] = (table["issue"], str(path))
    return settings


def _problems_of_device(table: dict[str, Any]) -> Iterator[str]:
    from qdiff.workers.sdks import DEFAULT_SDKS  # which loads NumPy

    keys = ("sdk", "factory", "local", *ERROR_RATES)
    yield from (unknown("key", key, keys) for key in table if key not in keys)
    if table.get("sdk") not in DEFAULT_SDKS:
        yield f"sdk must be one of {', '.join(DEFAULT_SDKS)}"
    if not re.fullmatch(r"[^\W\d]\w*(\.[^\W\d]\w*)*:[^\W\d]\w*", str(table.get("factory"))):
        yield 'factory must be written as "module:function"'
    if not isinstance(table.get("local", False), bool):
        yield "local is true or false"
    for key in ERROR_RATES:
        if type(rate := table.get(key, 0)) not in (int, float) or not 0 <= rate <= 1:
            yield f"{key} must be a probability from 0 to 1"


def _anchored(spec: str, config: Path) -> str:
    """A relative path after '@' counts from the configuration's folder."""
    sdk, at, rest = spec.partition("@")
    return f"{sdk}@{config.parent.absolute()}/{rest}" if at and rest.startswith(".") else spec
